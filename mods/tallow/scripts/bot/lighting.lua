-- When a bot wants its candle lit.

local player = require("player")

local lighting = {}

-- With less light than this in hand and pack, the bot keeps it for fights.
local RESERVE_WAX = 60

---The turns of light that the player carries.
---@param cx shiver.Context
---@return integer
function lighting.supply(cx)
  return player.stat(cx, "wax") + 100 * player.count(cx, "candle")
end

---@return boolean
function lighting.always()
  return true
end

---@return boolean
function lighting.never()
  return false
end

---@param turn shiver.Turn
---@param tile string
---@param range integer
---@return boolean
local function is_near(turn, tile, range)
  return turn:tiles(shiver.Find.kind(tile):near(turn:pos(), range))[1] ~= nil
end

---@param turn shiver.Turn
---@return boolean
function lighting.when_wise(turn)
  local me = turn:me()
  if me:has_status("blind_beggar") then
    return false
  end
  local should_hide = me:has_status("marked")
  for _, enemy in ipairs(turn:enemies()) do
    local distance = enemy.pos:distance(me.pos)
    if (enemy.kind:is("shade") or enemy.kind:is("effigy")) and distance <= 2 then
      return true
    elseif enemy:has_status("alert") and distance == 1 and not enemy.kind:is("keener") then
      return true
    elseif not enemy.kind:is("shade") and not enemy.kind:is("blind_hound") then
      should_hide = true
    end
  end
  if should_hide or is_near(turn, "hoard", 6) or is_near(turn, "bier", 4) then
    return false
  end
  -- A bot has no memory, but being dazzled tells it that it had a reason to go dark a moment ago.
  return not me:has_status("dazzled") and lighting.supply(turn) > RESERVE_WAX
end

return lighting
