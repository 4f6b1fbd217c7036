# Model-written.
name: treadmill
description: Runs a gym treadmill.
person: the runner
readings:
  run.distance: {names: [the distance, the ground covered], unit: kilometres, low: 0, high: 42}
  runner.pulse: {names: [the heart rate, the pulse], unit: beats a minute, low: 50, high: 200}
events:
  key_pulled:
    description: The safety key is pulled.
    when: [the safety key comes out, the cord is yanked]
    nouns: [a pulled key, a yanked cord]
  goal_met:
    description: The workout goal is met.
    when: [the goal is reached, the target is hit]
    nouns: [a met goal, hitting the target]
  belt_slip:
    description: The belt slips.
    when: [the belt slips, the deck stutters]
    nouns: [a slipping belt, belt slip]
  stepped_off:
    description: The runner steps off.
    when: [the runner steps off, nobody is on the belt]
    nouns: [an empty belt, stepping off]
tools:
  nudge_pace:
    description: Go a little faster or slower.
    params: {direction: {enum: [faster, slower]}}
    doing: [changing pace]
    ways:
      - args: {direction: faster}
        orders: [speed up, quicken the belt]
        user: [this is too easy, pick it up a notch]
      - args: {direction: slower}
        orders: [slow down, ease the pace]
        user: [I can't keep up, "whoa, too quick"]
  incline:
    description: "Set the slope; 0 is flat and 15 is the steepest."
    params: {grade: {type: integer, minimum: 0, maximum: 15}}
    doing: [setting the slope]
    ways:
      - args: {grade: 0}
        orders: [flatten the deck, remove the incline]
        user: [no more hill, level ground please]
      - args: {grade: 15}
        orders: [make it as steep as it goes, set the maximum incline]
        user: [give me the biggest mountain, steepest please]
      - args: {grade: 4}
        orders: [set the incline to 4, raise the slope to four]
        user: [four percent hill, grade 4]
  cool_down:
    description: Begin the cool-down.
    doing: [starting the cool-down]
    ways:
      - orders: [start the cool-down, wind the workout down]
        user: [let me walk it off, "I'm nearly done, bring me down gently", recovery phase please, time to catch my breath and finish easy]
  stop_belt:
    description: Stop the belt.
    doing: [stopping the belt]
    ways:
      - orders: [stop the belt, halt the treadmill]
        user: [my lace is undone, let me off, "cramp, stop", I need to get off right now]
  save_workout:
    description: Save the workout under a name.
    params: {name: {type: string}}
    doing: [saving the workout]
    ways:
      - orders: ["save this as {Tuesday hills}", "store the run under {easy five}"]
        user: ["call this session {marathon week one}", "remember it as {lunch jog}", "{sprint ladder} is what I want it saved as", "keep that, name it {personal best}"]
  get_distance:
    description: Report the distance.
    reads: run.distance
    doing: [checking the distance]
    ways:
      - orders: [report the distance, check the kilometres]
        user: [how far have I gone, have I hit five k, what have I covered, distance so far]
  read_heart_rate:
    description: Read the heart rate.
    reads: runner.pulse
    doing: [reading the heart rate]
    ways:
      - orders: [read the heart rate, check the pulse]
        user: [what's my ticker doing, am I in the cardio zone, how fast is my heart going, bpm]
none:
  - what should I eat after this
  - speed up the video
  - count my push-ups
  - cancel my membership
  - how far is the station
  - cool down my drink
  - is the squat rack free
  - save me a seat
