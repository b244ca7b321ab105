// Writes build/protocol.d.ts from the server's JSON Schema, so that tsc holds the client to it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const DUMP = `import json
from charlie.api.schema import protocol_schema
print(json.dumps(protocol_schema()))`;

const python =
  process.env.PYTHON ??
  [".venv/bin/python", ".venv/Scripts/python.exe"].find(existsSync) ??
  "python3";

// Pydantic titles every field, and each title would become a type of its own.
const withoutTitles = (key, value) =>
  key === "title" && typeof value === "string" ? undefined : value;
const schema = JSON.parse(execFileSync(python, ["-c", DUMP], { encoding: "utf8" }), withoutTitles);

// Only the definitions that the root reaches are compiled.
schema.anyOf = Object.keys(schema.$defs).map((name) => ({ $ref: `#/$defs/${name}` }));

mkdirSync("build", { recursive: true });
writeFileSync(
  "build/protocol.d.ts",
  await compile(schema, "Protocol", { additionalProperties: false, ignoreMinAndMaxItems: true }),
);
