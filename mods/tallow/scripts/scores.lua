-- The table of scores, which the profile keeps. It is shown at the end of a run, and on a stone in the village.

local player = require("player")

local Step = shiver.Step

local POINTS_FOR_RETIRING, POINTS_PER_DEPTH = 500, 20

---The best `count` of `scores`, as lines of text.
---@param scores table[]
---@param count integer
---@return string[]
local function best_lines(scores, count)
  table.sort(scores, function(a, b)
    return a.points > b.points
  end)
  local lines = {}
  for rank = 1, math.min(count, #scores) do
    local score = scores[rank]
    lines[rank] = string.format("%d. %d points: a %s, who %s.", rank, score.points, score.calling, score.fate)
  end
  return lines
end

local Scores = shiver.behaviour("scores")
Scores.TOPICS = { "ended" }

function Scores:on_event(cx, event)
  local deepest = player.stat(cx, "deepest")
  local calling = cx:load("mod", "chosen_calling")
  local score = {
    points = player.stat(cx, "haul") + POINTS_PER_DEPTH * deepest + (event.won and POINTS_FOR_RETIRING or 0),
    calling = calling and cx:definition("status", calling).name or "robber",
    fate = event.won and "retired" or "was lost after reaching depth " .. deepest,
  }
  cx:add_to_profile("scores", score)

  -- The new entry lands only after this hook, so the list that is loaded here lacks it.
  local scores = cx:load("profile", "scores") or {}
  table.insert(scores, score)
  cx:say("You scored " .. score.points .. ". The best so far:")
  for _, line in ipairs(best_lines(scores, 3)) do
    cx:say(line)
  end
end

local Memorial = shiver.encounter("memorial")

function Memorial:on_start(cx)
  local lines = best_lines(cx:load("profile", "scores") or {}, 10)
  local text = #lines > 0 and table.concat(lines, "\n") or "The stone is blank. Somebody has to be first."
  return Step.new(text):option("leave", "Walk on.")
end

function Memorial:on_choice()
  return Step.end_("")
end
