# Model-written.
name: swimming_pool
description: Runs the plant room of a public pool.
person: the lifeguard
readings:
  water.chlorine: {names: [the chlorine level, free chlorine], unit: ppm, low: 0, high: 8}
  pool.swimmers: {names: [the swimmer count, the bather load], unit: people, low: 0, high: 120}
events:
  swimmer_distress:
    description: A swimmer is in trouble.
    when: [a swimmer goes under, someone is struggling]
    nouns: [a swimmer in distress, a drowning alert]
  cloudy:
    description: The water turns cloudy.
    when: [the water goes murky, the pool clouds over]
    nouns: [cloudy water, murkiness]
  session_start:
    description: A session starts.
    when: [a session begins, the lesson starts]
    nouns: [the start of a session, a new session]
  session_end:
    description: A session ends.
    when: [a session finishes, the lesson is over]
    nouns: [the end of a session, a finished lesson]
tools:
  cover_pool:
    description: Roll the cover over the water.
    doing: [covering the pool]
    ways:
      - orders: [cover the pool, roll the blanket out over the water]
        user: [keep the heat in overnight, "everyone's gone, put the lid on", cover on, tuck the pool up]
  uncover_pool:
    description: Wind the cover off the water.
    doing: [uncovering the pool]
    ways:
      - orders: [uncover the pool, wind the blanket back]
        user: [cover off, "the early swimmers are here, clear the surface", take the lid off, reel that sheet in]
  waves:
    description: Set the wave machine.
    params: {strength: {enum: ["off", gentle, rough]}}
    doing: [setting the waves]
    ways:
      - args: {strength: "off"}
        orders: [stop the waves, flatten the water]
        user: [no more swell, I want it like a millpond]
      - args: {strength: rough}
        orders: [make big waves, set the waves to rough]
        user: [give the teenagers a storm, "surf's up, full power"]
      - args: {strength: gentle}
        orders: [make gentle waves, start a light swell]
        user: [just ripples for the babies, tiny waves]
  floor_depth:
    description: Move the pool floor.
    params: {cm: {type: integer, minimum: 30, maximum: 200}}
    doing: [moving the floor]
    ways:
      - args: {cm: 90}
        orders: [set the depth to 90, bring the floor to ninety centimetres]
        user: [ninety deep for the juniors, "90 cm please"]
      - orders: [move the pool floor, change the depth]
        user: [it's too deep for this class, make it shallower]
  backwash:
    description: Backwash the sand filters.
    doing: [backwashing]
    ways:
      - orders: [backwash the filters, flush the sand beds]
        user: [the filters are gunked up, reverse the flow and clean them, filter clean please, time to rinse out the sand]
  get_chlorine:
    description: Report the chlorine level.
    reads: water.chlorine
    doing: [checking the chlorine level]
    ways:
      - orders: [test the chlorine, check the disinfectant level]
        user: [is the water safe to swim in, how's the chemistry, is there too much chlorine, what's the ppm]
  headcount:
    description: Tell the swimmer count.
    reads: pool.swimmers
    doing: [checking the swimmer count]
    ways:
      - orders: [count the swimmers, check the bather load]
        user: [how many are in the water, are we at capacity, is the pool empty, numbers please]
none:
  - teach me butterfly
  - cover my shift
  - find my goggles
  - open locker twelve
  - how long is an Olympic pool
  - wave to the kids
  - mop the changing room
  - set up the pool table
