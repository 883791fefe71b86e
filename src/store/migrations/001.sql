-- Times are seconds since 1970, days are days since 1970, both in UTC.

-- Daily seeds derive from it.
CREATE TABLE secret (seed BLOB NOT NULL) STRICT;

-- A guest has no name. A deleted account stays as an empty row, so that its id is never reused.
CREATE TABLE players (
    id       INTEGER PRIMARY KEY,
    name     TEXT COLLATE NOCASE UNIQUE,
    password TEXT,
    recovery TEXT UNIQUE,
    settings TEXT,
    banned   INTEGER NOT NULL DEFAULT 0,
    muted    INTEGER NOT NULL DEFAULT 0,
    deleted  INTEGER NOT NULL DEFAULT 0,
    created  INTEGER NOT NULL,
    seen     INTEGER NOT NULL
) STRICT;
CREATE INDEX guests_by_seen ON players (seen) WHERE name IS NULL AND NOT deleted AND NOT banned;

CREATE TABLE keys (
    fingerprint TEXT PRIMARY KEY,
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    added       INTEGER NOT NULL
) STRICT;
CREATE INDEX keys_by_player ON keys (player);

CREATE TABLE codes (
    hash    TEXT PRIMARY KEY,
    purpose TEXT NOT NULL,
    player  INTEGER REFERENCES players ON DELETE CASCADE,
    expires INTEGER NOT NULL
) STRICT;
CREATE INDEX codes_by_player ON codes (player);

CREATE TABLE relations (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind   TEXT NOT NULL,
    other  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, kind, other)
) STRICT, WITHOUT ROWID;
CREATE INDEX relations_by_other ON relations (other);

-- `match` is the room's unfinished match. A room with none expires.
CREATE TABLE rooms (
    code    TEXT PRIMARY KEY,
    game    TEXT NOT NULL,
    title   TEXT NOT NULL,
    party   TEXT NOT NULL,
    played  INTEGER NOT NULL,
    match   INTEGER REFERENCES matches ON DELETE SET NULL,
    updated INTEGER NOT NULL
) STRICT;
CREATE INDEX rooms_by_match ON rooms (match, updated);

-- Who holds a place in a private room.
CREATE TABLE places (
    room   TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (room, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX places_by_player ON places (player);

CREATE TABLE matches (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    room     TEXT NOT NULL,
    version  INTEGER NOT NULL,
    plan     TEXT NOT NULL,
    opening  TEXT NOT NULL,
    started  INTEGER NOT NULL,
    finished INTEGER,
    outcome  TEXT,
    public   INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Apart from `matches`, because it is rewritten about once a second.
CREATE TABLE snapshots (
    match   INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    clock   INTEGER NOT NULL,
    turn    INTEGER,
    logged  INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    state   TEXT NOT NULL
) STRICT;

-- The log in pieces. `first` numbers a piece's first entry.
CREATE TABLE inputs (
    match   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    first   INTEGER NOT NULL,
    entries TEXT NOT NULL,
    PRIMARY KEY (match, first)
) STRICT, WITHOUT ROWID;

-- A house bot has a label and no player. Someone whose data is gone has neither.
-- `taken` is when they last sat down.
CREATE TABLE seats (
    match   INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat    INTEGER NOT NULL,
    player  INTEGER REFERENCES players ON DELETE SET NULL,
    label   TEXT,
    driver  TEXT NOT NULL,
    playing INTEGER NOT NULL,
    taken   INTEGER NOT NULL,
    PRIMARY KEY (match, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, playing, match) WHERE player IS NOT NULL;

CREATE TABLE results (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    match   INTEGER NOT NULL,
    player  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game    TEXT NOT NULL,
    board   TEXT NOT NULL,
    bots    INTEGER NOT NULL,
    ranking TEXT NOT NULL,
    score   INTEGER NOT NULL,
    details TEXT NOT NULL,
    facets  TEXT NOT NULL,
    day     INTEGER NOT NULL
) STRICT;
CREATE INDEX results_by_player ON results (player, game, board, bots, score);
CREATE INDEX results_by_match ON results (match);

-- Each account's one row on each chart, derived from `results`. A chart is a board with a period
-- and filters. `place` sorts best first: the score, inverted, above the result's 32-bit id.
CREATE TABLE standings (
    chart    TEXT NOT NULL,
    place    INTEGER NOT NULL,
    player   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    last_day INTEGER,
    PRIMARY KEY (chart, place)
) STRICT, WITHOUT ROWID;
CREATE UNIQUE INDEX standings_by_player ON standings (player, chart);
CREATE INDEX standings_by_last_day ON standings (last_day) WHERE last_day IS NOT NULL;

-- How many places on a chart share each prefix, so that a rank is a few short sums rather than a
-- count of everyone ahead.
CREATE TABLE prefix_counts (
    chart   TEXT NOT NULL,
    bits    INTEGER NOT NULL,
    prefix  INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (chart, bits, prefix)
) STRICT, WITHOUT ROWID;
CREATE TABLE prefix_lengths (bits INTEGER PRIMARY KEY) STRICT;
INSERT INTO prefix_lengths VALUES (8), (16), (24), (32), (40), (48), (56);

CREATE TRIGGER count_standing AFTER INSERT ON standings BEGIN
    INSERT INTO prefix_counts SELECT new.chart, bits, new.place >> bits, 1 FROM prefix_lengths
    WHERE true ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER uncount_standing AFTER DELETE ON standings BEGIN
    UPDATE prefix_counts SET players = players - 1
    WHERE (chart, bits, prefix) IN (SELECT old.chart, bits, old.place >> bits FROM prefix_lengths);
    DELETE FROM prefix_counts WHERE players = 0
    AND (chart, bits, prefix) IN (SELECT old.chart, bits, old.place >> bits FROM prefix_lengths);
END;

-- What outlasts a match, in a form that only its game reads.
CREATE TABLE player_records (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules  TEXT NOT NULL,
    bots   INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (player, rules, bots)
) STRICT, WITHOUT ROWID;
CREATE TABLE room_records (
    room   TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    rules  TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (room, rules)
) STRICT, WITHOUT ROWID;
