"""The Redis store's scripts. Each names all its keys in KEYS, as a cluster requires.

Jobs and posts are both *entries*, with the same keys: a hash of payloads (a 20-character id, then
the data), a hash of lease tokens, a hash of attempts, and a sorted set per platform of when each
job or queue may next be leased. A post's name is its queue, byte 255 (which UTF-8 never uses) and
a padded serial number, so that one sorted set keeps every queue in order.
"""

_FIRST_POST = r"""
local function first_post(order, queue)
  return redis.call('ZRANGEBYLEX', order, '[' .. queue .. '\255', '(' .. queue .. '\255\255',
                    'LIMIT', 0, 1)[1]
end
"""

GET = """
local revision = redis.call('HGET', KEYS[1], ARGV[1])
if revision then return {revision, redis.call('GET', KEYS[2])} end
"""

_TAKEN = """
local function taken(holders, name, holder, now)
  local held = redis.call('HGET', holders, name)
  if not held then return false end
  local whose, expires = string.match(held, '(%S*) (.*)')
  return whose ~= holder and tonumber(expires) > tonumber(now)
end
"""

RESERVE = (
    _TAKEN
    + """
local revisions, holders = unpack(KEYS)
local name, revision, holder, now, expires = unpack(ARGV)
if (redis.call('HGET', revisions, name) or '0') ~= revision then return 0 end
if taken(holders, name, holder, now) then return 0 end
redis.call('HSET', holders, name, holder .. ' ' .. expires)
return 1
"""
)

RELEASE = """
if string.match(redis.call('HGET', KEYS[1], ARGV[1]) or '', '%S*') == ARGV[2] then
  redis.call('HDEL', KEYS[1], ARGV[1])
end
"""

# Redis does not undo a script that fails, so every check comes before the first write.
COMMIT = (
    _TAKEN
    + r"""
local serial, revisions, command, jobs, job_tokens, job_attempts, job_due, posts, order, holders =
  unpack(KEYS, 1, 10)
local k, a = 10, 0
local function key() k = k + 1; return KEYS[k] end
local function arg() a = a + 1; return ARGV[a] end

local has_command, receipt, now, expires, seconds = arg(), arg(), arg(), arg(), arg()
local holder, outdated = arg(), arg()
if has_command == '1' then
  local seen = redis.call('HMGET', command, 'expires', 'receipt')
  if seen[1] and tonumber(seen[1]) > tonumber(now) then
    return {(receipt ~= '' and receipt == seen[2]) and 'ok' or 'repeated'}
  end
end
if outdated == '1' then return {'conflict', 'epoch'} end
for _ = 1, tonumber(arg()) do
  local name = arg()
  if taken(holders, name, holder, now) then return {'conflict', name} end
end
for _ = 1, tonumber(arg()) do
  local name, revision = arg(), arg()
  if (redis.call('HGET', revisions, name) or '0') ~= revision then return {'conflict', name} end
end

local revision = redis.call('INCR', serial)
if has_command == '1' then
  redis.call('HSET', command, 'expires', expires, 'receipt', receipt)
  redis.call('EXPIRE', command, seconds)
end
for _ = 1, tonumber(arg()) do
  local document, name, present, data = key(), arg(), arg(), arg()
  redis.call('HDEL', holders, name)
  if present == '1' then
    redis.call('SET', document, data)
    redis.call('HSET', revisions, name, revision)
  else
    redis.call('DEL', document)
    redis.call('HDEL', revisions, name)
  end
end
for _ = 1, tonumber(arg()) do
  local ready, name, due, payload = key(), arg(), arg(), arg()
  redis.call('HDEL', job_tokens, name)
  redis.call('HDEL', job_attempts, name)
  if due == '' then
    redis.call('HDEL', jobs, name)
    redis.call('HDEL', job_due, name)
    redis.call('ZREM', ready, name)
  else
    redis.call('HSET', jobs, name, payload)
    redis.call('HSET', job_due, name, due)
    redis.call('ZADD', ready, due, name)
  end
end
for _ = 1, tonumber(arg()) do
  local ready, queue, payload = key(), arg(), arg()
  local name = queue .. '\255' .. string.format('%016d', redis.call('INCR', serial))
  redis.call('HSET', posts, name, payload)
  redis.call('ZADD', order, 0, name)
  redis.call('ZADD', ready, 'NX', 0, queue)
end
return {'ok'}
"""
)

LEASE = (
    _FIRST_POST
    + """
local payloads, tokens, attempts, order = unpack(KEYS, 1, 4)
local kind, now, expires, limit, token = unpack(ARGV, 1, 5)
local served, due = {}, {}
for a = 6, #ARGV do served[ARGV[a]] = true end
for k = 5, #KEYS do
  -- Others' queues may lie ahead of ours, so each page is twice the one before.
  local from, page, enough = 0, tonumber(limit), #due + tonumber(limit)
  repeat
    local found =
      redis.call('ZRANGEBYSCORE', KEYS[k], '-inf', now, 'WITHSCORES', 'LIMIT', from, page)
    for i = 1, #found, 2 do
      local name = found[i]
      if served[string.match(name, '^[^:]*')] or served[string.match(name, '^[^:]*:[^:]*')] then
        due[#due + 1] = {ready = KEYS[k], name = name, time = tonumber(found[i + 1])}
      end
    end
    local last = #found < 2 * page
    from, page = from + page, 2 * page
  until last or #due >= enough
end
table.sort(due, function(x, y) return x.time < y.time end)
local leases = {}
for i = 1, math.min(#due, tonumber(limit)) do
  local name = due[i].name
  redis.call('ZADD', due[i].ready, expires, name)
  redis.call('HSET', tokens, name, token .. i)
  local entry = kind == 'post' and first_post(order, name) or name
  local tries = redis.call('HINCRBY', attempts, name, 1)
  leases[i] = {name, redis.call('HGET', payloads, entry), token .. i, tries, entry}
end
return leases
"""
)

DELAY = """
if redis.call('HGET', KEYS[1], ARGV[1]) == ARGV[2] then
  redis.call('ZADD', KEYS[2], ARGV[3], ARGV[1])
end
"""

FINISH = (
    _FIRST_POST
    + """
local payloads, tokens, attempts, order, ready = unpack(KEYS)
local kind, name, token = unpack(ARGV)
if redis.call('HGET', tokens, name) ~= token then return end
redis.call('HDEL', tokens, name)
redis.call('HDEL', attempts, name)
redis.call('ZREM', ready, name)
if kind == 'job' then
  redis.call('HDEL', payloads, name)
  redis.call('HDEL', order, name)
else
  local sent = first_post(order, name)
  redis.call('HDEL', payloads, sent)
  redis.call('ZREM', order, sent)
  if first_post(order, name) then redis.call('ZADD', ready, 0, name) end
end
"""
)

COUNT = """
local expires = redis.call('HGET', KEYS[1], 'expires')
if not expires or tonumber(expires) <= tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'expires', ARGV[2], 'value', 0)
  redis.call('EXPIRE', KEYS[1], ARGV[3])
end
return redis.call('HINCRBY', KEYS[1], 'value', 1)
"""
