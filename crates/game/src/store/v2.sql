-- The games that were left in a terminal are kept with those of a server. They alone have a
-- number here, and the game that was left last has the highest.
ALTER TABLE kept_games ADD COLUMN left_order INTEGER;

DROP INDEX kept_games_by_state;
CREATE INDEX kept_games_by_state ON kept_games (left_order, running, touched_at);
