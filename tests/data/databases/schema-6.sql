-- A database as schema 6 left it, with a round each of blackjack, Briscola and hold'em, and a
-- tournament. The account Registered has the password 'sixth schema'.
BEGIN TRANSACTION;
CREATE TABLE accounts (
	id VARCHAR(32) NOT NULL, 
	name TEXT NOT NULL, 
	login TEXT, 
	password_hash TEXT, 
	balance_cents BIGINT NOT NULL, 
	created_at BIGINT NOT NULL, name_key TEXT, 
	PRIMARY KEY (id), 
	CONSTRAINT no_debt CHECK (balance_cents >= 0), 
	UNIQUE (login)
);
INSERT INTO "accounts" VALUES('3f77c390b5a854a4','Registered','registered','$argon2id$v=19$m=65536,t=3,p=4$JaNEsHEdBXqh+puBLza8QA$f9x5V5gnUNdxsHDsH19Yg5NN5pf0GTWfbogudUsiFo4',110000,1798621460686,'registered');
INSERT INTO "accounts" VALUES('ef23d7e80d2e01ee','Organiser',NULL,NULL,100000,1798621463450,'organiser');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('6');
CREATE TABLE coach_marks (
	account_id VARCHAR(32) NOT NULL, 
	id VARCHAR(64) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	correct BOOLEAN NOT NULL, 
	cost_cents BIGINT NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (account_id, id), 
	FOREIGN KEY(account_id) REFERENCES accounts (id)
);
CREATE TABLE entrant_rounds (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	shoe INTEGER NOT NULL, 
	net_cents BIGINT NOT NULL, 
	chips_cents BIGINT NOT NULL, 
	bets TEXT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES entrants (table_id)
);
CREATE TABLE entrants (
	table_id VARCHAR(32) NOT NULL, 
	tournament_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	account_id VARCHAR(32) NOT NULL, 
	name TEXT NOT NULL, 
	bot BOOLEAN NOT NULL, 
	removed BOOLEAN NOT NULL, 
	rounds INTEGER NOT NULL, 
	chips_cents BIGINT NOT NULL, 
	active_at BIGINT NOT NULL, 
	graded BOOLEAN NOT NULL, 
	cost_cents BIGINT, 
	expected_cents BIGINT, 
	PRIMARY KEY (table_id), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id), 
	FOREIGN KEY(account_id) REFERENCES accounts (id)
);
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
INSERT INTO "entries" VALUES(1,'3f77c390b5a854a4','stake',100000,NULL,NULL,1798621460691);
INSERT INTO "entries" VALUES(2,'3f77c390b5a854a4','round',1000,'18f5fcb0d684051cb93637f5',0,1798621462655);
INSERT INTO "entries" VALUES(3,'3f77c390b5a854a4','round',-1000,'18f5fcb0f9be0eaa09e1b419',1,1798621463240);
INSERT INTO "entries" VALUES(4,'3f77c390b5a854a4','round',10000,'18f5fcb0fe9794db599632e6',1,1798621463322);
INSERT INTO "entries" VALUES(5,'ef23d7e80d2e01ee','stake',100000,NULL,NULL,1798621463450);
CREATE TABLE leases (
	table_id TEXT NOT NULL, 
	node_id VARCHAR(32), 
	epoch BIGINT NOT NULL, 
	listing TEXT, 
	PRIMARY KEY (table_id)
);
INSERT INTO "leases" VALUES('win','9ba68af32ef457e2',1,NULL);
INSERT INTO "leases" VALUES('briscola','9ba68af32ef457e2',1,NULL);
INSERT INTO "leases" VALUES('holdem','9ba68af32ef457e2',1,NULL);
INSERT INTO "leases" VALUES('p-91f98a6f01269931af8c','9ba68af32ef457e2',1,NULL);
INSERT INTO "leases" VALUES('briscola-2','9ba68af32ef457e2',1,NULL);
CREATE TABLE nodes (
	id VARCHAR(32) NOT NULL, 
	address TEXT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "nodes" VALUES('9ba68af32ef457e2','http://127.0.0.1:34499',6000);
CREATE TABLE private_tables (
	id VARCHAR(40) NOT NULL, 
	owner_id VARCHAR(32) NOT NULL, 
	settings TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(owner_id) REFERENCES accounts (id)
);
INSERT INTO "private_tables" VALUES('p-91f98a6f01269931af8c','3f77c390b5a854a4','{"game":"blackjack","name":"Kept","settings":{"preset":"classic","rules":{},"min_bet":5,"max_bet":500,"side_bets":[],"boxes":1},"bots":[],"advisor":"basic","bet_seconds":15.0,"turn_seconds":30.0,"pace":1.0}',1798621461795);
CREATE TABLE progress (
	account_id VARCHAR(32) NOT NULL, 
	topic VARCHAR(16) NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (account_id, topic), 
	FOREIGN KEY(account_id) REFERENCES accounts (id)
);
CREATE TABLE rounds (
	id VARCHAR(32) NOT NULL, 
	table_id TEXT NOT NULL, 
	played_at BIGINT NOT NULL, 
	record TEXT NOT NULL, game TEXT, house_cents BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "rounds" VALUES('18f5fcb0d684051cb93637f5','win',1798621462655,'{"version":1,"rules":{},"bets":[10],"cards":"Ts Ts Ts 8s","plays":"stand","bankrolls_cents":[100000],"expect":{"net_cents":[1000],"outcomes":[["win"]],"cards_used":4},"note":{"seen":[0,0,0,0,0,0,0,0,0,0],"seen_by_card":[0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}}',NULL,-1000);
INSERT INTO "rounds" VALUES('18f5fcb0f9be0eaa09e1b419','briscola',1798621463240,'{"version":1,"game":"briscola","rules":{"stake":10},"players":[{"seat":0,"cents":1000},{"seat":1,"cents":1000}],"cards":"5d Kd Jc 6c 3d 2c 7b 7s 3b Nc Kb Jd Nb Ns 5c 2s 2d Ks 4d 4b 2b 3c 3s 6s 4s Ad Js 4c Kc Nd 6b 7c 7d 5b Jb 6d 5s Ab As Ac","plays":"5d 2c 7s 6c Jc Kd Jd Nb Ns 5c 2s 2d Ks 4d 4b 2b Kb Nc 6s 3s 4s Js 4c Kc Nd 6b 7c 7d 5b Jb 6d 5s 3d 3c Ac 7b 3b Ab Ad As","expect":{"net_cents":[1000,-1000],"points":[85,35]},"note":{"players":[{"name":"greedy","bot":true},{"name":"Registered","bot":false}]}}','briscola',1000);
INSERT INTO "rounds" VALUES('18f5fcb0fe9794db599632e6','holdem',1798621463322,'{"version":1,"game":"holdem","rules":{"stake":200,"min_buy_in":40,"small_blind":1,"big_blind":2,"ante":0},"players":[{"seat":0,"cents":20000},{"seat":1,"cents":10000}],"cards":"2s Qs Qh Kc 4s 9s 2d Qc Kd 5s 2c Kh As 8c Ts Jc 8h 3h 7d 6h Ah 4c Tc 3s 9d 5c 6d Td 7h 8d Ac 9h 4h Ks 3d 6c 4d 5h Ad Jd 5d 6s 3c Th 8s Js Qd 2h Jh 7s 9c 7c","plays":"raise:10000 call","expect":{"net_cents":[-10000,10000],"finishing_stacks":[10000,20000]},"note":{"players":[{"name":"caller","bot":true},{"name":"Registered","bot":false}]}}','holdem',-10000);
CREATE TABLE seats (
	account_id VARCHAR(32) NOT NULL, 
	table_id TEXT NOT NULL, 
	epoch BIGINT NOT NULL, 
	PRIMARY KEY (account_id), 
	FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "seats" VALUES('3f77c390b5a854a4','holdem',1);
CREATE TABLE sessions (
	token_hash VARCHAR(64) NOT NULL, 
	account_id VARCHAR(32) NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(account_id) REFERENCES accounts (id)
);
INSERT INTO "sessions" VALUES('17917df2b831eacb94ea1f22a6268e53eef570c9be3ae4acc07f624618122390','3f77c390b5a854a4',1798621460759);
INSERT INTO "sessions" VALUES('29ec8e6dd2b550cc10f076694b1b86de9b3acdf11c1405db18196ab585fb6389','ef23d7e80d2e01ee',1798621463451);
CREATE TABLE tournaments (
	id VARCHAR(32) NOT NULL, 
	organiser_id VARCHAR(32) NOT NULL, 
	terms TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	state VARCHAR(16) NOT NULL, 
	changed_at BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(organiser_id) REFERENCES accounts (id)
);
INSERT INTO "tournaments" VALUES('t-4a8ae168a9','ef23d7e80d2e01ee','{"name":"Kept cup","game":"holdem","settings":{},"bots":["caller"],"rounds":1,"chips":1000,"turn_seconds":30.0,"separate_shoes":false,"seed":null}','1','waiting',1798621463627);
CREATE INDEX ix_sessions_account_id ON sessions (account_id);
CREATE INDEX ix_entries_account ON entries (account_id, id);
CREATE INDEX ix_private_tables_owner_id ON private_tables (owner_id);
CREATE TRIGGER entries_no_update BEFORE update ON entries BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER entries_no_delete BEFORE delete ON entries BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER rounds_no_update BEFORE update ON rounds BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER rounds_no_delete BEFORE delete ON rounds BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE INDEX ix_leases_node_id ON leases (node_id);
CREATE INDEX ix_accounts_name_key ON accounts (name_key, login);
CREATE TRIGGER rounds_no_replace BEFORE INSERT ON rounds WHEN EXISTS (SELECT 1 FROM rounds WHERE id = NEW.id) BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER entries_no_replace BEFORE INSERT ON entries WHEN EXISTS (SELECT 1 FROM entries WHERE id = NEW.id) BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE INDEX ix_coach_marks_account ON coach_marks (account_id, created_at);
CREATE INDEX ix_tournaments_organiser_id ON tournaments (organiser_id);
CREATE INDEX ix_entrants_tournament_id ON entrants (tournament_id);
CREATE INDEX ix_entrants_account_id ON entrants (account_id);
COMMIT;
