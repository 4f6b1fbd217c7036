# Model-written.
name: ice_rink
description: Maintains an ice rink and its scoreboard.
person: the rink manager
readings:
  ice.temperature: {names: [the ice temperature, the slab], unit: degrees, low: -12, high: 2}
  ice.thickness: {names: [the ice thickness, the sheet], unit: millimetres, low: 15, high: 60}
events:
  goal:
    description: A goal is scored.
    when: [someone scores, the puck goes in]
    nouns: [a goal, goals]
  period_end:
    description: A period ends.
    when: [the period ends, time runs out]
    nouns: [the end of a period, full time]
  ammonia:
    description: Coolant leaks.
    when: [ammonia leaks, the coolant alarm trips]
    nouns: [an ammonia leak, escaping coolant]
  gate_open:
    description: The boards' gate is open.
    when: [the gate swings open, someone unlatches the boards]
    nouns: [an open gate, an unlatched gate]
tools:
  resurface:
    description: Send out the resurfacer.
    doing: [resurfacing]
    ways:
      - orders: [resurface the ice, send out the machine]
        user: [it's all chewed up, smooth it over, too many ruts out there, we need a fresh sheet]
  award_goal:
    description: Add a goal to the scoreboard.
    params: {team: {enum: [home, away]}}
    doing: [adding a goal]
    ways:
      - args: {team: home}
        orders: [add a goal for the home side, give the hosts a point]
        user: [one for us, home scored]
      - args: {team: away}
        orders: [add a goal for the visitors, give the away team a point]
        user: [the guests got one, away goal]
      - orders: [add a goal, update the score]
        user: ["that went in, count it", chalk one up]
  game_clock:
    description: Run or stop the game clock.
    params: {running: {type: boolean}}
    doing: [switching the clock]
    ways:
      - args: {running: true}
        orders: [start the clock, resume the game time]
        user: [puck's dropped, time in]
      - args: {running: false}
        orders: [stop the clock, freeze the game time]
        user: [ref blew the whistle, timeout]
  disco:
    description: Start the party lights.
    doing: [starting the party lights]
    ways:
      - orders: [start the disco lights, spin the mirror ball]
        user: [party time, make it look like Friday night, give the skaters some sparkle, bring on the colours]
  buzzer:
    description: Sound the buzzer.
    doing: [sounding the buzzer]
    ways:
      - orders: [sound the buzzer, blow the siren]
        user: [get their attention, signal that the session's up, buzz them off the ice, hit the klaxon]
  read_slab:
    description: Read the ice temperature.
    reads: ice.temperature
    doing: [reading the ice temperature]
    ways:
      - orders: [read the slab probe, check the ice temperature]
        user: [is the ice going soft, how cold is the surface, are we near melting, slab temp]
  get_thickness:
    description: Report the ice thickness.
    reads: ice.thickness
    doing: [checking the ice thickness]
    ways:
      - orders: [measure the ice, check the thickness]
        user: [is it wearing thin, how deep is the sheet, how many mil have we got, thick enough for hockey]
none:
  - sharpen my skates
  - put ice in my drink
  - who won the cup last year
  - set an alarm clock
  - teach me to skate backwards
  - resurface the car park
  - book a birthday party
  - my goal is to get fit
