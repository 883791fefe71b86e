-- What the match's results were decided from, so that `arcade check` can decide them again.
ALTER TABLE matches ADD COLUMN receipt TEXT;
-- Its snapshot and log have expired. Its outcome and results stay.
ALTER TABLE matches ADD COLUMN replay_dropped INTEGER NOT NULL DEFAULT 0;

-- Format 1 kept no such facts, and no record of removed scores, so its receipt lists its results.
UPDATE matches SET receipt = json_object('inherited', json((
    SELECT json_group_array(json_array(seat, board, score))
    FROM results JOIN seats ON seats.match = results.match AND +seats.player = +results.player
    WHERE results.match = matches.id
))) WHERE finished IS NOT NULL;

-- A seat whose scores an admin has taken off the leaderboards.
CREATE TABLE removed_results (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat  INTEGER NOT NULL,
    PRIMARY KEY (match, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX results_in_order ON results (player);

-- Work on all of one player's matches, which is done a slice at a time. `done_to` is the last
-- result or match that it has reached, and `account` is who adopts a guest.
CREATE TABLE chores (
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind    TEXT NOT NULL,
    account INTEGER,
    done_to INTEGER NOT NULL,
    PRIMARY KEY (player, kind)
) STRICT, WITHOUT ROWID;

-- Filled and emptied again, to learn whether a full disk has room.
CREATE TABLE probe (filler BLOB NOT NULL) STRICT;

-- A name is stored only in `players`, so that it goes with its account.
UPDATE matches SET plan = json_set(plan, '$.title', 'Racing an earlier run')
WHERE plan ->> 'ghost' IS NOT NULL;
UPDATE rooms SET title = 'Racing an earlier run', party = json_set(party, '$.plan.title', 'Racing a ghost')
WHERE json_valid(party) AND party ->> '$.plan.ghost' IS NOT NULL;
UPDATE seats SET player = NULL WHERE player IN (SELECT id FROM players WHERE deleted);
DELETE FROM places WHERE player IN (SELECT id FROM players WHERE deleted);

-- A game can wait for several seats at once.
ALTER TABLE snapshots ADD COLUMN awaited TEXT NOT NULL DEFAULT '[]';
UPDATE snapshots SET awaited = json_array(turn) WHERE turn IS NOT NULL;
ALTER TABLE snapshots DROP COLUMN turn;

-- What decides whether a match can rank, as it was at the start.
ALTER TABLE matches ADD COLUMN terms TEXT;
ALTER TABLE matches ADD COLUMN someone_removed INTEGER NOT NULL DEFAULT 0;

-- How many matches two people have begun together on a day. `first` is the lower id.
CREATE TABLE meetings (
    day     INTEGER NOT NULL,
    first   INTEGER NOT NULL,
    second  INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    PRIMARY KEY (day, first, second)
) STRICT, WITHOUT ROWID;

-- A rating grows less sure from the day of its last match.
UPDATE player_records SET record = json_set(record, '$.played', (
    SELECT max(day) FROM results
    WHERE player = player_records.player AND game = 'notakto' AND board = 'rating'
    AND bots = player_records.bots
)) WHERE rules = 'notakto';

-- Someone who left on purpose keeps their place, but is not offered the room again.
ALTER TABLE places ADD COLUMN offered INTEGER NOT NULL DEFAULT 1;

-- A guest who has signed in, until their seats and places have become the account's.
CREATE TABLE handovers (
    guest   INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT;

-- What a guest last asked to be called. Each room also keeps its own members' nicknames.
ALTER TABLE players ADD COLUMN nickname TEXT;

-- Its name, if the room is a club. The members are those who have a place in it.
ALTER TABLE rooms ADD COLUMN club TEXT;

-- The final standings of clubs' evenings, a row for each person. A guest's nickname outlasts the
-- guest, but not their deletion.
CREATE TABLE evenings (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    room     TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    position INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    rank     INTEGER NOT NULL,
    player   INTEGER REFERENCES players ON DELETE SET NULL,
    nickname TEXT,
    points   INTEGER NOT NULL,
    wins     INTEGER NOT NULL,
    UNIQUE (room, number, position)
) STRICT;
CREATE INDEX evenings_by_player ON evenings (player);

-- Every board with periods has a monthly chart. Format 1's only facets are Snake's arena and level.
WITH dated AS (
    SELECT results.*, unixepoch(day * 86400, 'unixepoch', 'start of month', '+1 month') / 86400 - 1 AS last_day
    FROM results JOIN players ON players.id = player WHERE name IS NOT NULL AND ranking != 'latest'
), narrowings (by_arena, by_level) AS (VALUES (0, 0), (0, 1), (1, 0), (1, 1))
INSERT INTO standings SELECT
    game || '/' || board || iif(bots, '/bots', '/people') || '/month@' || last_day
        || iif(by_arena, '/arena=' || (details ->> 'arena'), '')
        || iif(by_level, '/level=' || (details ->> 'level'), '') AS chart,
    iif(ranking = 'best', min((2147483647 - score) << 32 | id), max(2147483647 - sum(score), 0) << 32 | max(id)),
    player, last_day
FROM dated JOIN narrowings ON facets != '[]' OR NOT (by_arena OR by_level)
WHERE last_day >= unixepoch() / 86400 GROUP BY chart, player;

-- The months whose champions are decided, each as its first day.
CREATE TABLE seasons (month INTEGER PRIMARY KEY) STRICT;
CREATE TABLE champions (
    month   INTEGER NOT NULL REFERENCES seasons,
    game    TEXT NOT NULL,
    board   TEXT NOT NULL,
    bots    INTEGER NOT NULL,
    rank    INTEGER NOT NULL,
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    score   INTEGER NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (month, game, board, bots, rank)
) STRICT, WITHOUT ROWID;
CREATE INDEX champions_by_player ON champions (player);

-- Progress towards each achievement. `adds` is whether it counts a total rather than a best, and
-- `earned` is the day on which it reached its goal.
CREATE TABLE achievements (
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    id       TEXT NOT NULL,
    progress INTEGER NOT NULL,
    goal     INTEGER NOT NULL,
    adds     INTEGER NOT NULL,
    earned   INTEGER,
    PRIMARY KEY (player, id)
) STRICT, WITHOUT ROWID;

-- The best try at each daily that a player has finished, or the first if it has no score.
CREATE TABLE dailies (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day    INTEGER NOT NULL,
    game   TEXT NOT NULL,
    score  INTEGER,
    share  TEXT NOT NULL,
    PRIMARY KEY (player, day, game)
) STRICT, WITHOUT ROWID;

-- Format 1's finished matches, until they have been counted in those two tables.
CREATE TABLE uncredited (match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE) STRICT;
INSERT INTO uncredited SELECT id FROM matches WHERE finished IS NOT NULL;

-- What the player wears, of all that their achievements have unlocked.
ALTER TABLE players ADD COLUMN outfit TEXT;

-- What has happened to a player that they may have missed. A newer item with the same `subject`
-- replaces the older. `other` is who did it.
CREATE TABLE news (
    id        INTEGER PRIMARY KEY,
    player    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    other     INTEGER REFERENCES players ON DELETE CASCADE,
    subject   TEXT NOT NULL,
    happening TEXT NOT NULL,
    added     INTEGER NOT NULL,
    seen      INTEGER,
    UNIQUE (player, subject)
) STRICT;
CREATE INDEX news_by_other ON news (other);
CREATE INDEX news_by_added ON news (added);
