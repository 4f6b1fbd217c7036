# Model-written.
name: dental_chair
description: Works a dentist's chair and its instruments.
person: the dentist
readings:
  air.pressure: {names: [the air pressure, the compressor], unit: bar, low: 0, high: 8}
  patient.pulse: {names: [the pulse, the heart rate], unit: beats a minute, low: 45, high: 150}
events:
  hand_raised:
    description: The patient presses the stop button.
    when: [the patient signals, the stop button is squeezed]
    nouns: [a stop signal, a patient's signal]
  sterile:
    description: The autoclave finishes.
    when: [the autoclave finishes, the instruments are sterile]
    nouns: [a finished autoclave, sterile instruments]
  bottle_empty:
    description: The water bottle empties.
    when: [the bottle runs dry, the rinse water runs out]
    nouns: [an empty bottle, no rinse water]
  next_patient:
    description: A patient checks in.
    when: [the next patient arrives, someone checks in]
    nouns: [an arrival, a waiting patient]
tools:
  position:
    description: Move the chair to a preset.
    params: {preset: {enum: [upright, reclined]}}
    doing: [moving the chair]
    ways:
      - args: {preset: reclined}
        orders: [recline the chair, lay the patient back]
        user: [let's tip you back, down we go for a look]
      - args: {preset: upright}
        orders: [bring the chair upright, sit the patient up]
        user: ["all finished, up you come", exit position]
  fill_cup:
    description: Fill the rinse cup.
    doing: [filling the cup]
    ways:
      - orders: [fill the cup, pour some mouthwash]
        user: [he needs to rinse, something to swill with, top up the beaker, water for the patient]
  suction:
    description: Switch the suction.
    params: {active: {type: boolean}}
    doing: [switching suction]
    ways:
      - args: {active: true}
        orders: [start suction, turn on the aspirator]
        user: [too much saliva here, suck that away]
      - args: {active: false}
        orders: [stop suction, turn off the aspirator]
        user: [that's dry enough, done with the sucker]
  cure:
    description: Run the curing light.
    params: {seconds: {type: integer, minimum: 5, maximum: 60}}
    doing: [curing]
    ways:
      - args: {seconds: 20}
        orders: [cure for 20 seconds, run the blue light for twenty seconds]
        user: [twenty seconds on this filling, zap it for 20]
      - orders: [run the curing light, harden the composite]
        user: [set this filling, blue light please]
  chart_note:
    description: Add a note to the chart.
    params: {note: {type: string}}
    doing: [noting the chart]
    ways:
      - orders: ["chart {decay on upper left six}", "add {gums bleeding} to the notes"]
        user: ["make a note, {recall in three months}", "record that {the crown is loose}", "{sensitive to cold}, put that down", "jot {grinds at night} in her file"]
  get_air:
    description: Report the air pressure.
    reads: air.pressure
    doing: [checking the air pressure]
    ways:
      - orders: [check the compressor, read the air pressure]
        user: [have we enough air for the drill, what's the line pressure, how many bar, is the compressor charged]
  read_pulse:
    description: Read the pulse.
    reads: patient.pulse
    doing: [reading the pulse]
    ways:
      - orders: [take the pulse, check the heart rate]
        user: [is her heart racing, what's the finger clip showing, how's his pulse, bpm]
none:
  - pull this tooth
  - bill the insurer
  - cure my hiccups
  - fill in this form
  - which toothpaste is best
  - cancel my two o'clock
  - order gloves
  - move the waiting room chairs
