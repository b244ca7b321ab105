-- A database as schema 2 left it, killed with two people seated. The account Registered has the
-- password 'second schema'.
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
INSERT INTO "accounts" VALUES('f057bf720bbca324','Registered','registered','$argon2id$v=19$m=65536,t=3,p=4$gnfwLbA2gKJDEs//MDEClA$ej0MIqGddxgd1GwxNr/SB7q21VSqZes2VmCLcMtCcoU',104500,1798516931399);
INSERT INTO "accounts" VALUES('a0b62178bac9966c','Guest',NULL,NULL,99500,1798516931622);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('2');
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
INSERT INTO "entries" VALUES(1,'f057bf720bbca324','stake',100000,NULL,NULL,1798516931400);
INSERT INTO "entries" VALUES(2,'f057bf720bbca324','round',6500,'18f59d9ec7e358dac31dbf20',0,1798516931488);
INSERT INTO "entries" VALUES(3,'a0b62178bac9966c','stake',100000,NULL,NULL,1798516931622);
INSERT INTO "entries" VALUES(4,'a0b62178bac9966c','round',-100000,'18f59d9ed08a87d669f600d3',0,1798516931633);
INSERT INTO "entries" VALUES(5,'a0b62178bac9966c','restake',100000,NULL,NULL,1798516931640);
INSERT INTO "entries" VALUES(6,'f057bf720bbca324','round',-2000,'18f59d9ed2f663baff5f5c7e',0,1798516931674);
INSERT INTO "entries" VALUES(7,'a0b62178bac9966c','round',-500,'18f59d9ed2f663baff5f5c7e',1,1798516931674);
CREATE TABLE leases (
	table_id TEXT NOT NULL, 
	node_id VARCHAR(32), 
	epoch BIGINT NOT NULL, 
	listing TEXT, 
	PRIMARY KEY (table_id)
);
INSERT INTO "leases" VALUES('split','434763ed781f4e3b',1,NULL);
INSERT INTO "leases" VALUES('broke','434763ed781f4e3b',1,NULL);
INSERT INTO "leases" VALUES('p-3a1eb414466a9a5e29df','434763ed781f4e3b',1,NULL);
CREATE TABLE nodes (
	id VARCHAR(32) NOT NULL, 
	address TEXT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "nodes" VALUES('434763ed781f4e3b','http://127.0.0.1:38367',6000);
CREATE TABLE private_tables (
	id VARCHAR(40) NOT NULL, 
	owner_id VARCHAR(32) NOT NULL, 
	settings TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(owner_id) REFERENCES accounts (id)
);
INSERT INTO "private_tables" VALUES('p-3a1eb414466a9a5e29df','f057bf720bbca324','{"name":"Kept","preset":"classic","rules":{},"min_bet":5,"max_bet":500,"bots":[],"advisor":"basic","side_bets":[],"bet_seconds":15.0,"turn_seconds":30.0,"pace":1.0}',1798516931651);
CREATE TABLE rounds (
	id VARCHAR(32) NOT NULL, 
	table_id TEXT NOT NULL, 
	played_at BIGINT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "rounds" VALUES('18f59d9ec7e358dac31dbf20','split',1798516931488,'{"version":1,"rules":{},"bets":[10],"cards":"8s 6s 8s Ts 3s 9s Ts 7s","plays":"split double stand","bankrolls_cents":[100000],"side_bets":[{"perfect-pairs":1,"21+3":2}],"expect":{"net_cents":[6500],"outcomes":[["win","win"]],"cards_used":8,"side_bets":[{"perfect-pairs":{"line":"Perfect pair","net_cents":2500},"21+3":{"line":"Flush","net_cents":1000}}]}}');
INSERT INTO "rounds" VALUES('18f59d9ed08a87d669f600d3','broke',1798516931633,'{"version":1,"rules":{},"bets":[1000],"cards":"Ts Ts 8s Ks","plays":"stand","bankrolls_cents":[100000],"expect":{"net_cents":[-100000],"outcomes":[["lose"]],"cards_used":4}}');
INSERT INTO "rounds" VALUES('18f59d9ed2f663baff5f5c7e','p-3a1eb414466a9a5e29df',1798516931674,'{"version":1,"rules":{},"bets":[20,5],"cards":"Td 2h 2s 8h Jc 4h Jd 4s","plays":"stand stand","bankrolls_cents":[106500,100000],"expect":{"net_cents":[-2000,-500],"outcomes":[["lose"],["lose"]],"cards_used":8}}');
CREATE TABLE seats (
	account_id VARCHAR(32) NOT NULL, 
	table_id TEXT NOT NULL, 
	epoch BIGINT NOT NULL, 
	PRIMARY KEY (account_id), 
	FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "seats" VALUES('f057bf720bbca324','p-3a1eb414466a9a5e29df',1);
INSERT INTO "seats" VALUES('a0b62178bac9966c','p-3a1eb414466a9a5e29df',1);
CREATE TABLE sessions (
	token_hash VARCHAR(64) NOT NULL, 
	account_id VARCHAR(32) NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "sessions" VALUES('8a345e8e808852f5dac65dbaa7f930321f221d79658b4591d0ae55e4ba837a6d','f057bf720bbca324',1798516931400);
INSERT INTO "sessions" VALUES('529423cc6543fec015d71839347032d509c8402393fd38f730262f089c209925','f057bf720bbca324',1798516931617);
INSERT INTO "sessions" VALUES('7857fdf45c3ed00a5881832d7250e01c090be3de5eb2a363fb3d862225e4273f','a0b62178bac9966c',1798516931622);
CREATE INDEX ix_sessions_account_id ON sessions (account_id);
CREATE INDEX ix_entries_account ON entries (account_id, id);
CREATE INDEX ix_private_tables_owner_id ON private_tables (owner_id);
CREATE TRIGGER entries_no_update BEFORE update ON entries BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER entries_no_delete BEFORE delete ON entries BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER rounds_no_update BEFORE update ON rounds BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER rounds_no_delete BEFORE delete ON rounds BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE INDEX ix_leases_node_id ON leases (node_id);
COMMIT;
