# Model-written.
name: recording_studio
description: Runs the recorder and monitors in a music studio.
person: the engineer
readings:
  input.peak: {names: [the input level, the peak meter], unit: decibels, low: -60, high: 0}
  disk.free: {names: [the free disk space, the space left], unit: gigabytes, low: 0, high: 500}
events:
  clipping:
    description: The input clips.
    when: [the signal clips, the input distorts]
    nouns: [clipping, an overload]
  booth_opened:
    description: The booth door opens.
    when: [the booth door opens, someone walks into the booth]
    nouns: [an open booth, the booth opening]
  booth_closed:
    description: The booth door closes.
    when: [the booth door shuts, the booth is sealed]
    nouns: [a shut booth, the booth closing]
  bounce_done:
    description: A mix export finishes.
    when: [the export finishes, the bounce is ready]
    nouns: [a finished export, a completed bounce]
tools:
  start_take:
    description: Begin recording.
    doing: [starting a take]
    ways:
      - orders: [start recording, roll tape]
        user: [let's go for one, "I'm ready, hit the red button", capture this, "from the top, and this one counts"]
  end_take:
    description: Stop recording.
    doing: [ending the take]
    ways:
      - orders: [stop recording, end the take]
        user: [and cut, that's a wrap, "I fluffed it, stop", okay we got it]
  click:
    description: "Set the metronome; 0 silences it."
    params: {bpm: {type: integer, minimum: 0, maximum: 240}}
    doing: [setting the metronome]
    ways:
      - args: {bpm: 0}
        orders: [silence the metronome, kill the click]
        user: ["I'll play it free, no click", lose that ticking]
      - args: {bpm: 96}
        orders: [set the click to 96, count at ninety six]
        user: [tempo's 96, let's try it at ninety six bpm]
  headphone_mix:
    description: Make the headphones louder or softer.
    params: {change: {enum: [louder, softer]}}
    doing: [adjusting the headphones]
    ways:
      - args: {change: louder}
        orders: [turn the headphones up, boost the cans]
        user: [I can't hear myself, more in my ears please]
      - args: {change: softer}
        orders: [turn the headphones down, ease off the cans]
        user: ["ow, that's deafening", too much in my ears]
  name_take:
    description: Name the latest take.
    params: {title: {type: string}}
    doing: [naming the take]
    ways:
      - orders: ["name the take {chorus double}", "save it as {bass rough}"]
        user: ["call that one {the keeper}", "title it {verse two slow}", "{guitar solo three} is the name for that", "file this under {demo for Sam}"]
  read_peak:
    description: Read the input level.
    reads: input.peak
    doing: [reading the input level]
    ways:
      - orders: [check the input level, read the peak meter]
        user: [how hot is the signal, am I coming in too loud, have we got headroom, what are the meters showing]
  get_disk_space:
    description: Report the free disk space.
    reads: disk.free
    doing: [checking the free disk space]
    ways:
      - orders: [check the disk space, see what room is on the drive]
        user: [is the drive nearly full, can we fit another session, how many gigs left, storage okay]
none:
  - tune my guitar
  - write me a bridge
  - take the bins out
  - book a drummer
  - what rhymes with orange
  - upload the album
  - was I flat
  - stop the neighbours drilling
