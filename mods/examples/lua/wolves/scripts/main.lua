-- A pack with a leader. Shows groups, state that a group shares, statuses, and reacting to a death.

local Find, Message = shiver.Find, shiver.Message

-- Goes for the prey that its leader has chosen, and otherwise keeps to her heel.
local Wolf = shiver.monster("wolf")

---@param turn shiver.Turn
local function roam(turn)
  turn:think("roaming")
  local me = turn:me()
  for _, ally in ipairs(turn:allies()) do
    if ally.group == me.group and ally:has_tag("leader") then
      return ally.pos:distance(me.pos) > 2 and turn:step_toward(ally.pos) or turn:wander()
    end
  end
  return turn:wander()
end

function Wolf:on_monster_turn(turn)
  local me = turn:me()
  local enemy = turn:nearest_enemy()
  if me:has_status("routed") then
    turn:think("routed")
    return enemy and turn:step_away(enemy.pos)
  end
  if me:has_tag("leader") then
    turn:store(me.group, "quarry", enemy and enemy.pos)
  end
  if enemy then
    turn:think("attacking")
    return turn:attack_or_approach(enemy)
  end
  local quarry = turn:load(me.group, "quarry")
  if quarry then
    turn:think("answering the call")
    turn:mark(quarry)
    return turn:step_toward(quarry)
  end
  return roam(turn)
end

-- When its monster dies, the morale of her group breaks.
local Leader = shiver.behaviour("leader")
Leader.TOPICS = { "died" }

function Leader:on_event(cx, event)
  local leader = event.actor
  cx:forget(leader.group, "quarry")
  local has_pack = false
  for _, wolf in ipairs(cx:omniscient():actors(Find.kind("wolf"))) do
    if wolf.group == leader.group then
      cx:add_status(wolf, "routed")
      has_pack = true
    end
  end
  if has_pack then
    cx:say(Message.new("The pack breaks and runs!"):if_seen(leader.pos))
  end
end
