-- Digs a barrow: chambers, the passages between them, sconces and stairs. `graves.lua` then furnishes it.

local chambers = require("levels.chambers")

local Pos, Rect = shiver.Pos, shiver.Rect

local SCONCE_CHANCE, PILLAR_CHANCE, PASSAGE_CHANCE = 35, 40, 65

---Digs a chamber with rounded corners around the centre of `plot`.
---@param level shiver.Level
---@param plot shiver.Rect
local function dig_chamber(level, plot)
  local dice, centre = level:dice(), plot:centre()
  local west, east, north, south = dice:roll(2, 4), dice:roll(2, 4), dice:roll(2, 3), dice:roll(1, 3)
  local room = Rect.new(centre.x - west, centre.y - north, west + east + 1, north + south + 1)
  level:fill(Rect.new(room.x + 1, room.y, room.width - 2, room.height), "earth")
  level:fill(Rect.new(room.x, room.y + 1, room.width, room.height - 2), "earth")
  if room.width >= 8 and room.height >= 6 and dice:chance(PILLAR_CHANCE) then
    level:paint({ centre:offset(-2, -1), centre:offset(2, 1) }, "drystone")
  end
  if dice:chance(SCONCE_CHANCE) then
    level:set(Pos.new(room.x, room.y), "cold_sconce")
  end
end

---Digs a passage between two plots that are side by side, or one above the other.
---@param level shiver.Level
---@param first shiver.Rect
---@param second shiver.Rect
local function dig_passage(level, first, second)
  local from, to = first:centre(), second:centre()
  -- The passage is off centre, so that no line of sight runs the whole length of the barrow.
  if from.y == to.y then
    level:fill(Rect.new(from.x, from.y - level:dice():roll(0, 1), to.x - from.x, 1), "earth")
  else
    level:fill(Rect.new(from.x + level:dice():roll(-1, 1), from.y, 1, to.y - from.y), "earth")
  end
end

---Joins the two rows of plots. Most barrows get loops, so that there is a way around a danger.
---@param level shiver.Level
---@param plots shiver.Rect[]
local function dig_passages(level, plots)
  for upper = 1, #plots, 2 do
    dig_passage(level, plots[upper], plots[upper + 1])
    if plots[upper + 2] then
      local certain_row = level:dice():roll(0, 1)
      for row = 0, 1 do
        if row == certain_row or level:dice():chance(PASSAGE_CHANCE) then
          dig_passage(level, plots[upper + row], plots[upper + row + 2])
        end
      end
    end
  end
end

local Barrow = shiver.generator("barrow")

function Barrow:on_generate_level(level)
  level:fill(level:bounds(), "bedrock")
  level:fill(level:bounds():grown(-1), "drystone")
  local plots = chambers.plots(level)
  for _, plot in ipairs(plots) do
    dig_chamber(level, plot)
  end
  dig_passages(level, plots)

  level:set(plots[1]:centre(), "way_out")
  if level:has_way_down() then
    level:set(plots[#plots]:centre():offset(1, 0), "way_down")
  end
  if level:info().id:is("barrow_2") then
    level:set(plots[4]:centre():offset(1, 0), { tile = "charnel_stair", leads_to = "charnel" })
  end
end
