std = "lua54"
read_globals = { "shiver" }
max_line_length = 120
-- A hook is given what the SDK gives it, whether or not it needs all of that.
unused_args = false
exclude_files = { "target", "node_modules" }

-- These are only declarations, each with its whole comment on one line.
files["host/lua/shiver.lua"] = { globals = { "shiver", "string" }, max_line_length = false, unused = false }
