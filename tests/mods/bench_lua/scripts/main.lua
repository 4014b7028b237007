-- The two brains of tests/mods/bench, written as benches/lua writes them for a native Lua.

local Action, Rect = shiver.Action, shiver.Rect
local DIRECTIONS = shiver.Dir.ALL
local RADIUS, SIDE = 8, 17

local DX, DY = {}, {}
for _, dir in ipairs(DIRECTIONS) do
  DX[dir], DY[dir] = dir:delta()
end

local inside, queue = {}, {}
for y = 0, SIDE - 1 do
  for x = 0, SIDE - 1 do
    inside[y * SIDE + x + 1] = x > 0 and x < SIDE - 1 and y > 0 and y < SIDE - 1
  end
end

local Greedy = shiver.monster("greedy")

function Greedy:on_monster_turn(turn)
  local prey = turn:nearest_enemy()
  if not prey then return end
  local away = turn:pos() - prey.pos
  local x, y = away.x, away.y
  local best, best_distance = nil, math.huge
  local free = turn:free_directions()
  for n = 1, #free do
    local dir = free[n]
    local dx, dy = x + DX[dir], y + DY[dir]
    local distance = dx * dx + dy * dy
    if distance < best_distance then best, best_distance = dir, distance end
  end
  return best and Action.move(best)
end

local Searcher = shiver.monster("searcher")

-- A cell is false if it is blocked, true if it is yet to be reached, and otherwise its distance.
function Searcher:on_monster_turn(turn)
  local prey = turn:nearest_enemy()
  if not prey then return end
  local me, q, is_inside = turn:pos(), queue, inside
  local cells = turn:passable(Rect.around(me, RADIUS)):values()
  local toward = prey.pos - me
  local goal = (toward.y + RADIUS) * SIDE + toward.x + RADIUS + 1
  local head, tail = 1, 1
  cells[goal], q[1] = 0, goal
  while head <= tail do
    local cell = q[head]
    head = head + 1
    if is_inside[cell] then
      local far, n = cells[cell] + 1, cell - 17
      if cells[n] == true then tail = tail + 1; cells[n], q[tail] = far, n end
      n = cell + 1
      if cells[n] == true then tail = tail + 1; cells[n], q[tail] = far, n end
      n = cell + 17
      if cells[n] == true then tail = tail + 1; cells[n], q[tail] = far, n end
      n = cell - 1
      if cells[n] == true then tail = tail + 1; cells[n], q[tail] = far, n end
      n = cell - 16
      if cells[n] == true then tail = tail + 1; cells[n], q[tail] = far, n end
      n = cell + 18
      if cells[n] == true then tail = tail + 1; cells[n], q[tail] = far, n end
      n = cell + 16
      if cells[n] == true then tail = tail + 1; cells[n], q[tail] = far, n end
      n = cell - 18
      if cells[n] == true then tail = tail + 1; cells[n], q[tail] = far, n end
    end
  end
  local best, best_distance = DIRECTIONS[1], math.huge
  for n = 1, 8 do
    local dir = DIRECTIONS[n]
    local far = cells[145 + DY[dir] * SIDE + DX[dir]]
    if far and far ~= true and far < best_distance then best, best_distance = dir, far end
  end
  return Action.move(best)
end
