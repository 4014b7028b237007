require("levels")
require("monsters")
require("items")
