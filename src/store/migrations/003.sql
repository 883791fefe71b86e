-- One row: what the arcade makes of its machine's clock. `trusted` is null until the first start.
-- Every chart whose period ends on or after `charts_from` is whole. None is known to be yet, so
-- the first start counts them again.
CREATE TABLE calendar (
    trusted       INTEGER,
    latest        INTEGER,
    doubted_since INTEGER,
    charts_from   INTEGER NOT NULL
) STRICT;
INSERT INTO calendar VALUES (NULL, NULL, NULL, 1000000);

CREATE INDEX results_by_day ON results (day);

ALTER TABLE codes ADD COLUMN issued INTEGER;

-- The guest who sat down here. It is null if an account did.
ALTER TABLE seats ADD COLUMN guest INTEGER;
UPDATE seats SET guest = player WHERE player IN (SELECT id FROM players WHERE name IS NULL);

-- The nickname that a guest's evenings add up under: the latest that they have had in the club.
ALTER TABLE evenings ADD COLUMN known_as TEXT;
UPDATE evenings SET known_as = coalesce((
    SELECT later.nickname FROM evenings AS later
    WHERE later.player = evenings.player AND later.room = evenings.room AND later.nickname IS NOT NULL
    ORDER BY later.id DESC LIMIT 1
), nickname);

-- The day's first try, and whether it was won. Then when the earliest and the latest of the tries
-- that count for a streak began, which are null if none does.
ALTER TABLE dailies ADD COLUMN first_match INTEGER NOT NULL DEFAULT 0;
ALTER TABLE dailies ADD COLUMN first_won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE dailies ADD COLUMN earliest INTEGER;
ALTER TABLE dailies ADD COLUMN latest INTEGER;
UPDATE dailies SET first_won = share LIKE '%Solved:%', earliest = day * 86400 + 43200, latest = day * 86400 + 43200;
UPDATE dailies SET first_match = tries.first_match, earliest = tries.earliest, latest = tries.latest
FROM (
    SELECT player, opening ->> '$.origin.daily' AS day, plan ->> 'game' AS game,
        min(id) AS first_match, min(started) AS earliest, max(started) AS latest
    FROM matches JOIN seats ON match = id
    WHERE finished IS NOT NULL AND opening ->> '$.origin.daily' IS NOT NULL GROUP BY 1, 2, 3
) AS tries
WHERE (dailies.player, dailies.day, dailies.game) = (tries.player, tries.day, tries.game);

-- Those whom a room knows of, whether or not they have a place in it: the removed, and everyone on
-- its podium. Signing in and deleting an account must reach it.
CREATE TABLE mentions (
    room   TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (room, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX mentions_by_player ON mentions (player);
INSERT OR IGNORE INTO mentions SELECT code, players.id
FROM rooms, json_each(iif(json_valid(party), party, '{}'), '$.removed') AS removed
JOIN players ON players.id = iif(removed.type = 'object', removed.value ->> 'player', removed.value);

-- How many of the log's entries the state holds. The rest, and the ticks up to `clock`, are played
-- again on waking.
ALTER TABLE snapshots ADD COLUMN state_holds INTEGER NOT NULL DEFAULT 0;
UPDATE snapshots SET state_holds = logged;

-- Whether they have made a move, and whether any had their writing or drawing in it.
ALTER TABLE seats ADD COLUMN moved INTEGER NOT NULL DEFAULT 1;
ALTER TABLE seats ADD COLUMN authored INTEGER NOT NULL DEFAULT 0;
