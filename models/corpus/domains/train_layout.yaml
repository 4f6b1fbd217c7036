# Model-written.
name: train_layout
description: Runs a model railway.
person: the modeller
readings:
  track.current: {names: [the track current, the draw], unit: milliamps, low: 0, high: 3000}
  train.laps: {names: [the lap count, the circuits run], unit: laps, low: 0, high: 500}
events:
  derailed:
    description: A train derails.
    when: [a train comes off the rails, a wagon jumps the track]
    nouns: [a derailment, a wagon off the track]
  tunnel_in:
    description: The train enters the tunnel.
    when: [the train enters the tunnel, the loco goes underground]
    nouns: [a tunnel entry, the train going in]
  tunnel_out:
    description: The train leaves the tunnel.
    when: [the train leaves the tunnel, the loco comes out of the hill]
    nouns: [a tunnel exit, the train emerging]
  short:
    description: The track shorts.
    when: [there's a short circuit, the rails short out]
    nouns: [a short, a short circuit]
tools:
  throttle:
    description: "Set the speed; 0 is stopped and 100 is flat out."
    params: {percent: {type: integer, minimum: 0, maximum: 100}}
    doing: [setting the throttle]
    ways:
      - args: {percent: 0}
        orders: [stop the train, bring the loco to a stand]
        user: [whoa there, "halt, the cat's on the line"]
      - args: {percent: 100}
        orders: [run the train flat out, open the throttle fully]
        user: [full steam ahead, as fast as she'll go]
      - args: {percent: 25}
        orders: [set the throttle to 25, run at twenty five percent]
        user: [ease along at 25, quarter speed]
  points:
    description: Route the train.
    params: {route: {enum: [main, siding]}}
    doing: [setting the points]
    ways:
      - args: {route: siding}
        orders: [route the train into the siding, throw the points for the yard]
        user: [park it off to the side track, send it down the spur]
      - args: {route: main}
        orders: [set the points for the main line, route it straight through]
        user: [back on the big loop, keep it on the main]
  whistle:
    description: Blow the whistle.
    doing: [blowing the whistle]
    ways:
      - orders: [blow the whistle, sound the loco]
        user: [choo choo, give us a toot, let the kids hear it peep, make the train noise]
  uncouple:
    description: Detach the wagons.
    doing: [uncoupling]
    ways:
      - orders: [uncouple the wagons, detach the coaches]
        user: [leave the trucks behind, let the engine go on alone, unhook them, split the train here]
  reverse:
    description: Change the direction of travel.
    doing: [reversing]
    ways:
      - orders: [reverse the train, change direction]
        user: [go the other way, back it up, run it tender first now, "wrong way round, flip it"]
  read_current:
    description: Read the track current.
    reads: track.current
    doing: [reading the track current]
    ways:
      - orders: [read the track current, check the draw]
        user: [how much is the loco pulling, are we overloading the controller, what's the ammeter say, milliamps on the rails]
  get_laps:
    description: Report the lap count.
    reads: train.laps
    doing: [checking the lap count]
    ways:
      - orders: [check the lap count, count the circuits]
        user: [how many times has it gone round, what lap are we on, loops so far, has it done fifty circuits yet]
none:
  - when's the next train to Leeds
  - paint the station
  - glue this tree down
  - train my puppy
  - what scale is this
  - reverse the charges
  - buy another carriage
  - how many points did I score
