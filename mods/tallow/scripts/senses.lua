-- How monsters notice the player. A monster is asleep, unwary, or has the status `alert`.
-- The functions that take a `brain` keep `goal` in it, which is the place that the monster means to look at.

local player = require("player")

local senses = {}

-- A monster that has not seen the player for this many turns is unwary again.
local ALERT_TURNS = 8
local ROAMING_RANGE = 12

---@param actor shiver.Actor
---@return boolean
function senses.is_unwary(actor)
  return not (actor:is_player() or actor:has_tag("watchful") or actor:has_status("alert"))
end

---@param cx shiver.Context
---@param monster shiver.ActorId
function senses.alert(cx, monster)
  cx:add_status(monster, "alert", ALERT_TURNS)
end

---The percentage chance that `listener` heeds a noise that has reached it.
---@param cx shiver.Context
---@param listener shiver.Actor
---@param noise shiver.Noise
---@return integer
function senses.hearing_chance(cx, listener, noise)
  if noise.label:is("scream") then
    return 100
  elseif not noise.label:is("step") then
    return listener.asleep and 6 or 80
  end
  local keenness = player.stat(cx, "loudness") + (cx:stat(listener.id, "perception") or 0)
  return math.max(0, keenness - listener.pos:distance(noise.pos)) * (listener.asleep and 1 or 10)
end

---The percentage chance that an unwary monster notices the player, whom it could see.
---@param turn shiver.Turn
---@param pos shiver.Pos
---@return integer
local function sight_chance(turn, pos)
  local perception = turn:stat(turn:me().id, "perception") or 0
  return math.max(0, 20 + turn:light(pos) * 2 // 3 + 5 * perception - 4 * turn:pos():distance(pos))
end

---Looks and listens. Returns the player if the monster both sees and has noticed them.
---@param brain table
---@param turn shiver.Turn
---@return shiver.Actor?
function senses.watch(brain, turn)
  local me, seen = turn:me(), turn:seen(player.ID)
  if seen and seen:is_enemy() and (me:has_status("alert") or turn:dice():chance(sight_chance(turn, seen.pos))) then
    senses.alert(turn, me.id)
    brain.goal = seen.pos
    return seen
  end
  for _, noise in ipairs(turn:noises()) do
    if turn:dice():chance(senses.hearing_chance(turn, me, noise)) then
      brain.goal = noise.pos
    end
  end
end

---A step towards `pos` that is never a blow. A monster that walks into the player notices them instead.
---@param turn shiver.Turn
---@param pos shiver.Pos
---@return shiver.Action?
function senses.walk(turn, pos)
  local step, seen = turn:step_toward(pos), turn:seen(player.ID)
  if step and step.type == "move" and seen and seen.pos == turn:pos() + step.dir then
    senses.alert(turn, turn:me().id)
    return shiver.Action.wait()
  end
  return step
end

---A step towards where the monster last saw or heard something, until it has been there.
---@param brain table
---@param turn shiver.Turn
---@return shiver.Action?
function senses.search(brain, turn)
  local step = brain.goal and senses.walk(turn, brain.goal)
  if not step or step.type == "wait" then
    brain.goal = nil
    return nil
  end
  turn:think(turn:me():has_status("alert") and "searching" or "unwary, curious")
  return step
end

---Attacks the player if they are noticed, and otherwise searches. Returns nothing if all is quiet.
---@param brain table
---@param turn shiver.Turn
---@return shiver.Action?
function senses.hunt(brain, turn)
  local was_alert = turn:me():has_status("alert")
  local prey = senses.watch(brain, turn)
  if not prey then
    return senses.search(brain, turn)
  end
  turn:think("hunting you")
  if not was_alert then
    -- Noticing takes the turn, so that nothing strikes out of the dark with no warning.
    turn:say(shiver.Message.new("{me} notices you!"):if_seen(turn:pos()))
    return shiver.Action.wait()
  end
  return turn:attack_or_approach(prey)
end

---Walks from one place to another, with no purpose.
---@param brain table
---@param turn shiver.Turn
---@return shiver.Action?
function senses.roam(brain, turn)
  turn:think("unwary")
  local step = brain.destination and senses.walk(turn, brain.destination)
  if not step or step.type == "wait" then
    local pos = turn:dice():cell_in(shiver.Rect.around(turn:pos(), ROAMING_RANGE))
    local tile = turn:tile(pos)
    brain.destination = tile and tile.cost and pos or nil
  end
  return step
end

---The nearest item on the floor, of any of these kinds, that the monster sees.
---@param turn shiver.Turn
---@param ... string
---@return shiver.Item?
function senses.nearest_item(turn, ...)
  for _, item in ipairs(turn:items()) do
    for _, kind in ipairs({ ... }) do
      if item.kind:is(kind) then
        return item
      end
    end
  end
end

return senses
