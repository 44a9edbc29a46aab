-- Terms are made in Go; the ascii tokeniser only splits them at spaces.
CREATE VIRTUAL TABLE terms USING fts5 (title, body, characters, content = '', contentless_delete = 1, tokenize = 'ascii');
INSERT INTO terms (terms, rank) VALUES ('hashsize', 33554432);
INSERT INTO terms (terms, rank) VALUES ('automerge', 8);
