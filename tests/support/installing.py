"""Installing Charlie into a new virtual environment, away from the checkout."""

import os
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGE_FOLDERS = ("server", "client", "plugins")
ENVIRONMENT_LEAKS = ("PYTHONPATH", "GIT_", "CHARLIE_")


def clean_environment():
    return {k: v for k, v in os.environ.items() if not k.startswith(ENVIRONMENT_LEAKS)}


def run(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, env=clean_environment(), capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def snapshot(copy):
    """A git repository holding the working tree as it is now."""
    for folder in PACKAGE_FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, copy)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run(*git, "init", cwd=copy)
    run(*git, "add", ".", cwd=copy)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "Snapshot", cwd=copy)
    return copy


def install(source, home):
    """A new virtual environment with Charlie in it, which borrows only the dependencies."""
    venv.create(home / "venv", symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": home / "venv", "platbase": home / "venv"})
    packages, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    # Python skips the .pth files within a folder added this way, so the checkout stays unseen.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(scripts / "python", "-m", "pip", "install", *options, source, cwd=home)
    return home, packages, scripts
