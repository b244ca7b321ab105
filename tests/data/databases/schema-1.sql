-- A database as schema 1 left it. The account Registered has the password 'first schema'.
BEGIN TRANSACTION;
CREATE TABLE accounts (
	id VARCHAR(32) NOT NULL, 
	name TEXT NOT NULL, 
	login TEXT, 
	password_hash TEXT, 
	balance_cents BIGINT NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT no_debt CHECK (balance_cents >= 0), 
	UNIQUE (login)
);
INSERT INTO "accounts" VALUES('efa90bafd5f7099a','Registered','registered','$argon2id$v=19$m=65536,t=3,p=4$z8MABa9atq4FwsKd9EG3zg$jsaUmu3kTycW1oE2SP782CbL97zl7JFO8i8VekQ0USs',105500,1798175804690);
INSERT INTO "accounts" VALUES('b6bdedec4b9a9f79','Guest',NULL,NULL,100000,1798175804913);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE entries (
	id INTEGER NOT NULL, 
	account_id VARCHAR(32) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	amount_cents BIGINT NOT NULL, 
	round_id VARCHAR(32), 
	position INTEGER, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(account_id) REFERENCES accounts (id), 
	FOREIGN KEY(round_id) REFERENCES rounds (id)
);
INSERT INTO "entries" VALUES(1,'efa90bafd5f7099a','stake',100000,NULL,NULL,1798175804691);
INSERT INTO "entries" VALUES(2,'efa90bafd5f7099a','round',5500,'18f4675e062716d09edb1648',0,1798175804755);
INSERT INTO "entries" VALUES(3,'b6bdedec4b9a9f79','stake',100000,NULL,NULL,1798175804913);
INSERT INTO "entries" VALUES(4,'b6bdedec4b9a9f79','round',-100000,'18f4675e102d2f21954e71f2',0,1798175804924);
INSERT INTO "entries" VALUES(5,'b6bdedec4b9a9f79','restake',100000,NULL,NULL,1798175804929);
CREATE TABLE private_tables (
	id VARCHAR(40) NOT NULL, 
	owner_id VARCHAR(32) NOT NULL, 
	settings TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(owner_id) REFERENCES accounts (id)
);
INSERT INTO "private_tables" VALUES('p-babb695a4aba8c369916','efa90bafd5f7099a','{"name":"Kept","preset":"vegas","rules":{},"min_bet":5,"max_bet":500,"bots":[],"advisor":"basic","side_bets":[],"bet_seconds":15.0,"turn_seconds":30.0,"pace":1.0}',1798175804909);
CREATE TABLE rounds (
	id VARCHAR(32) NOT NULL, 
	table_id TEXT NOT NULL, 
	played_at BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "rounds" VALUES('18f4675e062716d09edb1648','split',1798175804755,'{"version":1,"rules":{},"bets":[10],"cards":"8s 6s 8s Ts 3s 9s Ts 7s","plays":"split double stand","bankrolls_cents":[100000],"side_bets":[{"perfect-pairs":1}],"expect":{"net_cents":[5500],"outcomes":[["win","win"]],"cards_used":8,"side_bets":[{"perfect-pairs":{"line":"Perfect pair","net_cents":2500}}]}}');
INSERT INTO "rounds" VALUES('18f4675e102d2f21954e71f2','broke',1798175804924,'{"version":1,"rules":{},"bets":[1000],"cards":"Ts Ts 8s Ks","plays":"stand","bankrolls_cents":[100000],"expect":{"net_cents":[-100000],"outcomes":[["lose"]],"cards_used":4}}');
CREATE TABLE sessions (
	token_hash VARCHAR(64) NOT NULL, 
	account_id VARCHAR(32) NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "sessions" VALUES('4e3db65b8fb838fa53e8d5e8d75e4aaf23b3c283a295d8d6187aac58c4180929','efa90bafd5f7099a',1798175804693);
INSERT INTO "sessions" VALUES('620bb60fc59dc2de3df3bf9332b3d99305282613d3a4a381652269a507750698','efa90bafd5f7099a',1798175804900);
INSERT INTO "sessions" VALUES('71ce8a3f35c46c7e1cc54fa0ad3d4fdfc45170412af45bf411118093b52b5e83','b6bdedec4b9a9f79',1798175804913);
CREATE INDEX ix_sessions_account_id ON sessions (account_id);
CREATE INDEX ix_entries_account ON entries (account_id, id);
CREATE INDEX ix_private_tables_owner_id ON private_tables (owner_id);
CREATE TRIGGER entries_no_update BEFORE update ON entries BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER entries_no_delete BEFORE delete ON entries BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER rounds_no_update BEFORE update ON rounds BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER rounds_no_delete BEFORE delete ON rounds BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
COMMIT;
