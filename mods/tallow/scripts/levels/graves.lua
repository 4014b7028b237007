-- Furnishes a barrow with its graves, their guardians and its pits. The spawn tables add whatever wanders.

local chambers = require("levels.chambers")

local Spawn = shiver.Spawn

-- For each depth, the goods that are shared out among its chambers, and the guardians that are. Some guardians
-- ask for light and some for darkness, so that neither will do for a whole barrow.
local GRAVES = {
  { goods = { "jet_beads", "jet_beads", "painted_urn", "painted_urn", "amber_brooch" },
    guardians = { "wight", "wight" } },
  { goods = { "jet_beads", "painted_urn", "painted_urn", "amber_brooch", "amber_brooch", "amber_brooch" },
    guardians = { "wight", "wight", "bone_archer", "shade" } },
  { goods = { "painted_urn", "painted_urn", "amber_brooch", "amber_brooch", "silver_torc", "silver_torc" },
    guardians = { "wight", "wight", "mailed_wight", "bone_archer", "shade", "effigy" } },
  { goods = { "painted_urn", "amber_brooch", "amber_brooch", "silver_torc", "silver_torc", "gold_mask" },
    guardians = { "mailed_wight", "mailed_wight", "effigy", "effigy", "bone_archer", "shade" } },
  { goods = { "amber_brooch", "amber_brooch", "silver_torc", "silver_torc", "silver_torc", "gold_mask" },
    guardians = { "mailed_wight", "mailed_wight", "mailed_wight", "effigy", "bone_archer", "shade", "shade" } },
}
local KINGS_DEPTH = 5
local PITS = 4

---A cell of bare earth within `range` of `centre`, if a few tries find one.
---@param level shiver.Level
---@param centre shiver.Pos
---@param range integer
---@return shiver.Pos?
local function earth_near(level, centre, range)
  for _ = 1, 20 do
    local pos = level:dice():cell_in(shiver.Rect.around(centre, range))
    if level:is(pos, "earth") then
      return pos
    end
  end
end

---@param level shiver.Level
---@param centre shiver.Pos
local function lay_hoard(level, centre)
  for _, pos in ipairs(shiver.Rect.around(centre, 1):cells()) do
    if level:is(pos, "earth") then
      level:set(pos, "hoard")
    end
  end
  level:spawn(Spawn.new("barrow_king", centre:offset(0, 1)))
  level:place_item(centre, "crown")
  level:place_item(centre:offset(-1, 1), "gold_mask")
  level:place_item(centre:offset(1, 1), "gold_mask")
end

local Graves = shiver.generator("graves")

function Graves:on_generate_level(level)
  local info, dice = level:info(), level:dice()
  local plots = chambers.plots(level)
  -- The chamber in which the player arrives is left empty.
  table.remove(plots, 1)
  if info.id:is("charnel") then
    level:place_item(table.remove(plots):centre(), "reliquary")
    return
  elseif info.depth == KINGS_DEPTH then
    lay_hoard(level, table.remove(plots):centre())
  end

  plots = dice:shuffled(plots)
  local graves = GRAVES[math.max(1, math.min(info.depth, #GRAVES))]
  local biers = {}
  for index, kind in ipairs(dice:shuffled(graves.goods)) do
    local centre = plots[index]:centre()
    biers[index] = earth_near(level, centre, 2) or centre:offset(0, -1)
    level:set(biers[index], "bier")
    level:place_item(biers[index], kind)
  end
  -- Below the king, each floor has one more guardian than the last.
  for index = 1, #graves.guardians + math.max(0, math.min(info.depth - KINGS_DEPTH, 20)) do
    local bier = biers[(index - 1) % #biers + 1]
    local kind = graves.guardians[index] or dice:pick(graves.guardians)
    level:spawn(Spawn.new(kind, earth_near(level, bier, 1) or bier))
  end
  for _ = 1, PITS do
    local pos = earth_near(level, dice:pick(plots):centre(), 4)
    if pos then
      level:set(pos, "covered_pit")
    end
  end
end
