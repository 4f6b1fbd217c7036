# Model-written.
name: car_wash
description: Runs an automatic wash tunnel.
person: the operator
readings:
  soap.level: {names: [the soap level, the shampoo tank], unit: litres, low: 0, high: 200}
  lane.queue: {names: [the queue length, the line outside], unit: cars, low: 0, high: 15}
events:
  car_entered:
    description: A car enters.
    when: [a car drives in, a vehicle enters the tunnel]
    nouns: [an arriving car, an entry]
  car_left:
    description: A car leaves.
    when: [a car drives out, a vehicle clears the exit]
    nouns: [a departing car, an exit]
  brush_snag:
    description: A brush snags.
    when: [a brush catches, a roller gets tangled]
    nouns: [a snagged brush, a tangle]
  drain_blocked:
    description: The drain backs up.
    when: [the drain backs up, the pit overflows]
    nouns: [a blocked drain, an overflow]
tools:
  run_program:
    description: Start a wash package.
    params: {package: {enum: [basic, deluxe]}}
    doing: [starting a wash]
    ways:
      - args: {package: basic}
        orders: [run the basic wash, do the cheap program]
        user: [just a quick one for this guy, nothing fancy]
      - args: {package: deluxe}
        orders: [run the deluxe wash, do the premium program]
        user: [give her the works, top package for this one]
      - orders: [start a wash, send the car through]
        user: [next one's ready, wash this one]
  halt_conveyor:
    description: Stop the conveyor at once.
    doing: [stopping the conveyor]
    ways:
      - orders: [halt the conveyor, stop the track]
        user: ["he's got out of his car, stop", freeze everything, emergency stop, "they're about to bump, hold the line"]
  wax:
    description: Apply hot wax.
    doing: [applying wax]
    ways:
      - orders: [apply wax, spray on the polish]
        user: [make it shine, she paid for the gloss coat, add the protective finish, wax this one]
  blowers:
    description: Run the dryers.
    params: {seconds: {type: integer, minimum: 10, maximum: 120}}
    doing: [running the dryers]
    ways:
      - args: {seconds: 45}
        orders: [run the blowers for 45 seconds, blow dry for forty five seconds]
        user: ["45 seconds of air", give it forty five on the dryers]
      - orders: [run the blowers, dry the car]
        user: [it's still dripping, get the water off it]
  underbody:
    description: Jet the underside.
    doing: [jetting the underside]
    ways:
      - orders: [jet the underside, flush the chassis]
        user: [there's road salt underneath, get the mud off the bottom, blast it from below, do the undercarriage]
  get_soap:
    description: Report the soap level.
    reads: soap.level
    doing: [checking the soap level]
    ways:
      - orders: [check the soap level, dip the shampoo tank]
        user: [are we low on detergent, how much foam mix is left, will the soap last today, shampoo stock]
  queue_length:
    description: Tell the queue length.
    reads: lane.queue
    doing: [checking the queue length]
    ways:
      - orders: [count the waiting cars, check the queue]
        user: [how many are waiting, is there a line, are we backed up out there, busy outside]
none:
  - change the oil
  - vacuum the seats
  - wax my skis
  - fix this scratch
  - how much did we take today
  - wash my overalls
  - pump up the tyres
  - stop the rain
