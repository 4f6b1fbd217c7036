# Model-written.
name: theatre_stage
description: "Runs a theatre's curtain, lights and effects."
person: the stage manager
readings:
  house.seated: {names: [the audience count, the house], unit: people, low: 0, high: 600}
  hazer.fluid: {names: [the fog fluid, the hazer tank], unit: percent, low: 0, high: 100}
events:
  interval_start:
    description: The interval begins.
    when: [the interval starts, the first act ends]
    nouns: [the interval, the start of the break]
  interval_end:
    description: The interval ends.
    when: [the interval is over, the second act is due]
    nouns: [the end of the interval, the break finishing]
  lamp_blown:
    description: A lamp fails.
    when: [a bulb blows, a lantern fails]
    nouns: [a blown lamp, a dead bulb]
  trap_open:
    description: The trapdoor is unlatched.
    when: [the trapdoor opens, the trap is unlatched]
    nouns: [an open trap, an unlatched trapdoor]
tools:
  curtain_up:
    description: Raise the curtain.
    doing: [raising the curtain]
    ways:
      - orders: [raise the curtain, fly the tabs out]
        user: [showtime, reveal the set, let them see the stage, curtain up]
  curtain_down:
    description: Lower the curtain.
    doing: [lowering the curtain]
    ways:
      - orders: [lower the curtain, bring the tabs in]
        user: [hide the stage, "that's the last bow, drop it", curtain down now, cover the scene change]
  house_lights:
    description: "Set the auditorium lights; 0 is dark and 100 is full."
    params: {level: {type: integer, minimum: 0, maximum: 100}}
    doing: [setting the house lights]
    ways:
      - args: {level: 0}
        orders: [black out the auditorium, take the house lights out]
        user: [plunge them into darkness, house out]
      - args: {level: 100}
        orders: [bring the house to full, light the auditorium fully]
        user: [full brightness out front, give the audience all the light we've got]
      - args: {level: 50}
        orders: [take the house to half, set the house lights to 50]
        user: [house at fifty, halfway on the auditorium]
  fog:
    description: Release fog.
    doing: [releasing fog]
    ways:
      - orders: [release fog, run the hazer]
        user: [make it misty, we need a spooky atmosphere, smoke for the ghost, pea souper please]
  page_backstage:
    description: Announce something in the dressing rooms.
    params: {words: {type: string}}
    doing: [paging backstage]
    ways:
      - orders: ["announce {five minutes to places}", "page {Hamlet to the wings}"]
        user: ["tell the cast {notes after the show}", "put {quiet in the corridor} over the tannoy", "backstage call, {band to the pit}", "let the dressing rooms know {we are holding}"]
  get_house_count:
    description: Report the audience count.
    reads: house.seated
    doing: [checking the audience count]
    ways:
      - orders: [count the audience, check the ticket scans]
        user: [how many are in tonight, is it a full house, what's the turnout, bums on seats]
  read_fluid:
    description: Read the fog fluid.
    reads: hazer.fluid
    doing: [reading the fog fluid]
    ways:
      - orders: [check the fog fluid, read the hazer tank]
        user: [have we enough smoke juice, is the hazer running low, will the fluid last act two, how full is the fogger]
none:
  - what's my next line
  - sell two tickets for Friday
  - wash the curtain
  - is it foggy on the motorway
  - sew this costume
  - how were the reviews
  - lower the ticket prices
  - find me an understudy
