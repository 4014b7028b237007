-- A level generator. Shows drawing a level, the SDK's geometry, a setting, and a tile that acts.

local ActorId, DistanceMap, Steps = shiver.ActorId, shiver.DistanceMap, shiver.Steps

-- How many times the random cells are smoothed into caves.
local SMOOTHING_PASSES = 4
local STEP_COST = 100

---Decides which cells are open. They start at random, and each pass then leaves a cell open if most of
---the nine cells on and around it were open.
---@param level shiver.Level
---@return table<shiver.Pos, boolean>
local function carve(level)
  local inside = level:bounds():grown(-1):cells()
  local openness = level:setting("openness")
  local open = {}
  for _, pos in ipairs(inside) do
    open[pos] = level:dice():chance(openness)
  end
  for _ = 1, SMOOTHING_PASSES do
    local smoothed = {}
    for _, pos in ipairs(inside) do
      local count = open[pos] and 1 or 0
      for _, neighbour in ipairs(pos:neighbours()) do
        count = count + (open[neighbour] and 1 or 0)
      end
      smoothed[pos] = count >= 5
    end
    open = smoothed
  end
  return open
end

---The open cells that can be reached from `start`, and the farthest of them.
---@param start shiver.Pos
---@param bounds shiver.Rect
---@param open table<shiver.Pos, boolean>
---@return shiver.Pos[], shiver.Pos
local function explore(start, bounds, open)
  local distances = DistanceMap.toward(bounds, { start }, Steps.FOUR_WAY, function(pos)
    return open[pos] and STEP_COST or nil
  end)
  local reached, farthest, most = {}, start, 0
  for _, pos in ipairs(bounds:cells()) do
    local distance = distances:at(pos)
    if distance then
      table.insert(reached, pos)
      if distance >= most then
        farthest, most = pos, distance
      end
    end
  end
  return reached, farthest
end

-- Makes one connected cave, with stairs at its two far ends.
local Cave = shiver.generator("cave")

function Cave:on_generate_level(level)
  local bounds = level:bounds()
  local open = carve(level)
  local candidates = {}
  for _, pos in ipairs(bounds:cells()) do
    if open[pos] then
      table.insert(candidates, pos)
    end
  end

  -- Only what can be reached from one cell is kept.
  local floor, entry = explore(level:dice():pick(candidates) or bounds:centre(), bounds, open)
  if #floor <= bounds:area() // 4 then
    -- The host rejects a level with no stairs, and calls again with other dice.
    return
  end
  local _, exit = explore(entry, bounds, open)
  level:paint(floor, "core:floor")
  level:set(exit, "core:stairs_down")
  level:set(entry, "core:stairs_up")
end

-- Drops the player who steps on it into the grotto.
local Sinkhole = shiver.behaviour("sinkhole")
Sinkhole.TOPICS = { "moved" }

function Sinkhole:on_event(cx, event)
  if event.actor == ActorId.PLAYER then
    cx:say("The ground gives way!")
    cx:travel("grotto")
  end
end
