# Model-written.
name: photo_darkroom
description: Runs the enlarger and baths of a darkroom.
person: the printer
readings:
  developer.temperature: {names: [the developer temperature, the bath], unit: degrees, low: 15, high: 40}
  easel.light: {names: [the light on the easel, the meter], unit: lux, low: 0, high: 200}
events:
  light_leak:
    description: Stray light gets in.
    when: [light leaks in, daylight creeps under the door]
    nouns: [a light leak, stray light]
  box_opened:
    description: The paper safe opens.
    when: [the paper safe opens, the paper is uncovered]
    nouns: [an open paper safe, uncovered paper]
  box_closed:
    description: The paper safe closes.
    when: [the paper safe shuts, the paper is put away]
    nouns: [a shut paper safe, stored paper]
  wash_done:
    description: The print wash ends.
    when: [the wash finishes, the prints are rinsed]
    nouns: [a finished wash, rinsed prints]
tools:
  enlarger:
    description: Expose the paper.
    params: {seconds: {type: integer, minimum: 1, maximum: 120}}
    doing: [exposing the paper]
    ways:
      - args: {seconds: 12}
        orders: [expose for 12 seconds, burn it for twelve seconds]
        user: [twelve seconds on this sheet, try 12]
      - orders: [make an exposure, run the enlarger]
        user: ["paper's down, hit it", print this one]
  lighting:
    description: Choose the room's light.
    params: {mode: {enum: [white, safelight, dark]}}
    doing: [changing the light]
    ways:
      - args: {mode: white}
        orders: [turn on the white light, light the room normally]
        user: ["it's fixed, let me see it properly", ordinary lights]
      - args: {mode: safelight}
        orders: [switch to the safelight, go to red light]
        user: [red only, just the amber glow for the paper]
      - args: {mode: dark}
        orders: [black out the room, kill every light]
        user: ["I'm loading film, total darkness", not a glimmer please]
  agitate:
    description: Rock the tray.
    doing: [rocking the tray]
    ways:
      - orders: [agitate the tray, rock the developer]
        user: [slosh it about, keep the liquid moving, give it a swirl, "it's developing in patches, stir it"]
  bar_door:
    description: Lock the door and show the busy sign.
    doing: [locking the door]
    ways:
      - orders: [lock the door, show the busy sign]
        user: [don't let anybody walk in, keep people out, I can't be interrupted now, bolt us in]
  free_door:
    description: Unlock the door and clear the sign.
    doing: [unlocking the door]
    ways:
      - orders: [unlock the door, clear the busy sign]
        user: [it's safe to come in, let Sam in, I'm coming out, people can enter now]
  read_bath:
    description: Read the developer temperature.
    reads: developer.temperature
    doing: [reading the developer temperature]
    ways:
      - orders: [read the bath temperature, check the developer]
        user: [is the dev at twenty, are the chemicals warm enough, how cold is the tray, soup temp]
  meter_easel:
    description: Tell the light on the easel.
    reads: easel.light
    doing: [checking the light on the easel]
    ways:
      - orders: [meter the easel, take a light reading]
        user: [how bright is the projection, what's hitting the paper, how many lux, "is this negative dense, what's the meter say"]
none:
  - take my portrait
  - scan these negatives
  - hire a developer
  - frame this print
  - which film is best for night
  - run me a bath
  - enlarge the font
  - lock my bike
