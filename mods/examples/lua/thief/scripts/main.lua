-- A thief. Shows a brain as a state machine, moving items, and a path with costs of its own.

local Action, Message, Route = shiver.Action, shiver.Message, shiver.Route

-- What a path pays on top for a cell with somebody on it, and for one beside the pursuer.
local OCCUPIED_CELL_COST = 2000
local DANGEROUS_CELL_COST = 500

---Takes something that `victim` is not wearing, or keeps away if there is nothing.
---@param turn shiver.Turn
---@param victim shiver.Actor
---@return shiver.Action?
local function rob(turn, victim)
  local pockets = {}
  for _, item in ipairs(turn:omniscient():inventory(victim)) do
    if not item.equipped then
      table.insert(pockets, item)
    end
  end
  local loot = turn:dice():pick(pockets)
  if not loot then
    turn:think("keeping away")
    return turn:step_away(victim.pos)
  end
  if not turn:can_reach(victim) then
    turn:think("sidling closer")
    return turn:step_toward(victim.pos)
  end
  local line = Message.new("{me} snatches {loot} from {mark}!")
  turn:say(line:with("loot", loot):with("mark", victim):if_seen(victim.pos))
  turn:take(loot, turn:me().id)
  turn:think("gloating")
  return Action.wait()
end

---Makes for the stash by a way that keeps out of the pursuer's reach.
---@param turn shiver.Turn
---@param stash shiver.Pos
---@return shiver.Action?
local function flee(turn, stash)
  turn:think("fleeing")
  turn:mark(stash)
  local route = Route.new(turn:pos(), stash):avoid_actors(OCCUPIED_CELL_COST)
  local pursuer = turn:nearest_enemy()
  for _, pos in ipairs(pursuer and pursuer.pos:neighbours() or {}) do
    route:avoid(pos, DANGEROUS_CELL_COST)
  end
  local path = turn:path(route)
  local dir = path and path[1] and turn:pos():direction_to(path[1])
  -- The path leads through others where there is no way around them.
  if dir and turn:could(Action.move(dir)) then
    return Action.move(dir)
  end
end

-- Lurks until he sees someone, robs them, and carries the loot to his stash, where he first stood.
local Thief = shiver.monster("thief")

function Thief:on_monster_turn(turn)
  self.stash = self.stash or turn:pos()
  local loot = table.remove(turn:inventory())
  if loot and turn:pos() ~= self.stash then
    return flee(turn, self.stash)
  elseif loot then
    turn:think("stashing")
    return Action.drop(loot)
  end
  local victim = turn:nearest_enemy()
  if victim then
    return rob(turn, victim)
  end
  turn:think("lurking")
end
