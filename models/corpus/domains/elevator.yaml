# Model-written.
name: elevator
description: Drives a passenger lift in an office block.
person: the attendant
readings:
  cab.load: {names: [the load in the cab, the weight on board], unit: kilograms, low: 0, high: 1000}
  motor.temperature: {names: [the motor temperature, the hoist motor], unit: degrees, low: 20, high: 110}
events:
  stuck:
    description: The cab stops between floors.
    when: [the lift gets stuck, the cab halts between floors]
    nouns: [a stuck lift, a stall in the shaft]
  door_blocked:
    description: Something blocks the doors.
    when: [something is in the doorway, the doors can't close]
    nouns: [an obstruction, blocked doors]
  fire_alarm:
    description: The building's fire alarm sounds.
    when: [the fire alarm goes off, there's a fire]
    nouns: [a fire alarm, fire in the building]
  arrived:
    description: The cab reaches its floor.
    when: [the lift arrives, we reach the floor]
    nouns: [an arrival, reaching a floor]
tools:
  go_to_floor:
    description: "Travel to a floor; 0 is the lobby."
    params: {floor: {type: integer, minimum: 0, maximum: 20}}
    doing: [moving the lift]
    ways:
      - args: {floor: 0}
        orders: [return to the lobby, send the cab to the ground floor]
        user: [street level please, down to the lobby]
      - args: {floor: 7}
        orders: [go to floor 7, take the cab to the seventh]
        user: [seven please, my meeting's on the 7th]
      - orders: [move the lift, go to another floor]
        user: [take me up, I need a ride downstairs]
  hold_doors:
    description: Keep the doors open.
    doing: [holding the doors]
    ways:
      - orders: [hold the doors, keep the doors open]
        user: ["wait, someone's coming", hang on for my colleague, I've still got boxes to load, don't let it shut yet]
  close_doors:
    description: Close the doors now.
    doing: [closing the doors]
    ways:
      - orders: [close the doors, shut the cab]
        user: [everyone's in, "nobody else is coming, shut it", doors closed please, you can let them slide to now]
  intercom:
    description: Ring the security desk.
    doing: [calling security]
    ways:
      - orders: [ring the security desk, call for help]
        user: [we're trapped in here, I need to talk to a guard, get me somebody at the front desk, help]
  cab_fan:
    description: Switch the ceiling fan.
    params: {state: {enum: ["on", "off"]}}
    doing: [switching the fan]
    ways:
      - args: {state: "on"}
        orders: [start the fan, get some air moving]
        user: [it's stuffy in here, fan on]
      - args: {state: "off"}
        orders: [stop the fan, cut the ventilation]
        user: [there's a draught on my neck, fan off please]
  get_load:
    description: Report the load in the cab.
    reads: cab.load
    doing: [checking the load in the cab]
    ways:
      - orders: [weigh the cab, check the load]
        user: [are we too heavy, "can one more fit, weight wise", how many kilos are on board, what do we all weigh]
  read_motor:
    description: Read the motor temperature.
    reads: motor.temperature
    doing: [reading the motor temperature]
    ways:
      - orders: [check the motor temperature, see how hot the hoist is]
        user: [is the motor overheating, how warm is the winding gear, motor temp, is the machine running hot]
none:
  - which floor is the dentist on
  - hold my calls
  - change this awful music
  - where are the stairs
  - close my account
  - call me a taxi
  - how tall is this building
  - stop the escalator
