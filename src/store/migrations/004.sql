-- Rooms and matches store more in their JSON, which an older arcade would drop or could not play.

-- A daily try that scored nothing has no place. Its result stays. A place holds its score inverted.
DELETE FROM standings WHERE chart LIKE '%/daily/%' AND place >> 32 = 2147483647;
