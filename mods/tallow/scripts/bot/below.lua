-- What a bot does in a barrow.

local lighting = require("bot.lighting")
local player = require("player")

local Action, Find = shiver.Action, shiver.Find

local below = {}

-- These are percentages of its hit points.
local DRINK_BELOW, GO_HOME_BELOW = 35, 50
local WORTH_A_TRIP = 60
local DETOUR_COST = 400

---@param turn shiver.Turn
---@param action shiver.Action?
---@return shiver.Action?
local function if_allowed(turn, action)
  return action and turn:could(action) and action or nil
end

---A step towards `pos` that goes a little out of its way to pass a sleeper.
---@param turn shiver.Turn
---@param pos shiver.Pos
---@return shiver.Action?
local function creep_toward(turn, pos)
  local path = turn:path(shiver.Route.new(turn:pos(), pos):avoid_actors(DETOUR_COST))
  local dir = path and path[1] and turn:pos():direction_to(path[1])
  return dir and Action.move(dir)
end

---Walks to the stairs of `kind`, if it knows of any, and takes them.
---@param turn shiver.Turn
---@param kind string
---@return shiver.Action?
function below.take_stairs(turn, kind)
  local stairs = turn:tiles(Find.kind(kind))[1]
  if stairs == turn:pos() then
    return Action.stairs(turn:tile(stairs).stairs or "down")
  end
  return stairs and creep_toward(turn, stairs)
end

---Answers a monster in the way that its description suggests.
---@param turn shiver.Turn
---@param enemy shiver.Actor
---@return shiver.Action?
local function counter(turn, enemy)
  local bait = nil
  if enemy.kind:is("waxwork") and not enemy:has_status("alight") then
    bait = not turn:omniscient():items(Find.kind("burning_candle"))[1] and player.find(turn, "candle")
  elseif enemy.kind:is("blind_hound") and enemy:has_status("alert") then
    bait = player.find(turn, "old_bone")
  end
  if bait and enemy.pos:distance(turn:pos()) <= 3 then
    return if_allowed(turn, Action.throw(bait.id, enemy.pos))
  end
end

---Whether `enemy` is worth a blow. The rest are better left alone, or are answered with light.
---@param turn shiver.Turn
---@param enemy shiver.Actor
---@return boolean
local function is_prey(turn, enemy)
  for _, kind in ipairs({ "barrow_king", "effigy", "corpse_moth" }) do
    if enemy.kind:is(kind) then
      return false
    end
  end
  if enemy.kind:is("mailed_wight") then
    return enemy:has_status("alert")
  end
  return not enemy:has_status("alight") and (not enemy.asleep or player.stat(turn, "stab") > 1)
end

---@param turn shiver.Turn
---@return shiver.Action?
local function fight(turn)
  for _, enemy in ipairs(turn:enemies()) do
    local action = counter(turn, enemy)
    if action then
      return action
    elseif is_prey(turn, enemy) and turn:can_reach(enemy) then
      return Action.attack(enemy.id)
    elseif is_prey(turn, enemy) and enemy:has_status("alert") and player.is(turn, "chandler") then
      action = if_allowed(turn, Action.ability("fling_fire", enemy.pos))
      if action then
        return action
      end
    end
  end
end

---Drinks comfrey, or in the last resort something unknown.
---@param turn shiver.Turn
---@return shiver.Action?
local function drink(turn)
  local phial = player.find(turn, "comfrey") or player.find(turn, "")
  return phial and if_allowed(turn, Action.use(phial.id))
end

---@param turn shiver.Turn
---@return boolean
local function should_go_home(turn)
  -- The trip itself adds interest, so it wants a little more than the debt.
  local can_pay = player.stat(turn, "loot") + player.stat(turn, "gold") >= player.stat(turn, "debt") + 10
  return can_pay or turn:me():health_percent() < GO_HOME_BELOW or player.find(turn, "crown") ~= nil
end

---Explores as the explore key does, but steps around whatever stands in the way if it can.
---@param turn shiver.Turn
---@return shiver.Action?
local function explore(turn)
  local action = turn:explore()
  local ahead = action and action.type == "move" and turn:pos() + action.dir
  if ahead and turn:omniscient():actor_at(ahead) then
    for _, dir in ipairs(turn:free_directions()) do
      -- The dice break the deadlock when what it wants lies under the sleeper.
      if (turn:pos() + dir):distance(ahead) == 1 and turn:dice():chance(70) then
        return Action.move(dir)
      end
    end
  end
  return action
end

---Goes for the nearest grave goods that it knows of.
---@param turn shiver.Turn
---@param dares_crown boolean
---@return shiver.Action?
local function rob(turn, dares_crown)
  for _, item in ipairs(turn:omniscient():items(Find.tag("goods"):near(turn:pos(), 50))) do
    if dares_crown or not item.kind:is("crown") then
      return item.pos == turn:pos() and Action.pick_up(item.id) or creep_toward(turn, item.pos)
    end
  end
end

---@param turn shiver.Turn
---@param wants_light boolean
---@return shiver.Action?
function below.act(turn, wants_light)
  local me = turn:me()
  local action = me:health_percent() < DRINK_BELOW and drink(turn)
  if action then
    return action
  elseif wants_light ~= me:has_status("lit") and (not wants_light or lighting.supply(turn) > 0) then
    return Action.ability("flame")
  end

  local is_leaving = should_go_home(turn)
  if is_leaving and turn:tile(me.pos).stairs == "up" then
    return Action.stairs("up")
  end
  local fat = me:has_status("chandler") and player.find(turn, "fat")
  action = fight(turn) or fat and Action.use(fat.id)
  if not action and not is_leaving then
    -- The crown comes last of all, since taking it wakes the king.
    action = rob(turn, false) or explore(turn) or rob(turn, true)
  end
  if action then
    return action
  elseif is_leaving or player.stat(turn, "loot") >= WORTH_A_TRIP then
    return below.take_stairs(turn, "way_out")
  end
  return below.take_stairs(turn, "way_down")
end

return below
