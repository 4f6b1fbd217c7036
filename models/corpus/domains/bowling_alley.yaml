# Model-written.
name: bowling_alley
description: Runs one bowling lane.
person: the bowler
readings:
  game.score: {names: [the score, the running total], unit: points, low: 0, high: 300}
  ball.speed: {names: [the ball speed, the last throw], unit: miles an hour, low: 5, high: 25}
events:
  strike:
    description: All pins fall at once.
    when: [someone gets a strike, all ten go down]
    nouns: [a strike, strikes]
  gutter:
    description: The ball goes in the gutter.
    when: [the ball goes in the gutter, a throw misses everything]
    nouns: [a gutter ball, a total miss]
  foul:
    description: A foot crosses the line.
    when: [someone steps over the line, there's a foul]
    nouns: [a foul, a foot fault]
  game_over:
    description: The game ends.
    when: [the game ends, the last frame is bowled]
    nouns: [the end of the game, the final frame]
tools:
  rerack:
    description: Set up a fresh set of pins.
    doing: [resetting the pins]
    ways:
      - orders: [reset the pins, rerack]
        user: [one's missing from the triangle, stand them all up again, fresh ten please, there's a pin lying on the deck]
  bumpers:
    description: Raise or lower the bumpers.
    params: {up: {type: boolean}}
    doing: [moving the bumpers]
    ways:
      - args: {up: true}
        orders: [raise the bumpers, block the gutters]
        user: ["it's the toddler's go, help her out", rails up]
      - args: {up: false}
        orders: [lower the bumpers, retract the rails]
        user: [I don't need the kiddie guards, bumpers off]
  add_player:
    description: Add a player to the board.
    params: {name: {type: string}}
    doing: [adding a player]
    ways:
      - orders: ["add {Priya} to the game", "put {Big Tony} on the board"]
        user: ["{Marcus} wants to play too", "sign up {grandma Jo}", "we've got one more, {Lena}", "can you enter {the Pin Wizard} as a player"]
  ball_return:
    description: Run the ball return.
    doing: [returning the ball]
    ways:
      - orders: [send the ball back, run the return]
        user: [my ball never came back, it's stuck behind the lane, the machine ate my ball, I'm still waiting for the blue one]
  extend:
    description: Buy more lane time.
    params: {minutes: {type: integer, minimum: 10, maximum: 120}}
    doing: [extending the booking]
    ways:
      - args: {minutes: 60}
        orders: [extend by an hour, add 60 minutes]
        user: [we'd like another hour, sixty more minutes]
      - orders: [extend the booking, add more time]
        user: [we're not ready to leave, can we stay longer]
  get_score:
    description: Report the score.
    reads: game.score
    doing: [checking the score]
    ways:
      - orders: [check the score, add up the points]
        user: [how am I doing, what am I on, have I broken a hundred, total so far]
  read_speed:
    description: Read the ball speed.
    reads: ball.speed
    doing: [reading the ball speed]
    ways:
      - orders: [read the ball speed, check the radar]
        user: [how fast was that, what did that throw clock, was that one quick, mph on the last roll]
none:
  - these shoes are too small
  - how do I throw a hook
  - order nachos
  - reset my pin number
  - what's the football score
  - add milk to my list
  - polish my ball
  - who invented bowling
