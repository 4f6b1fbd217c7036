# Model-written.
name: parking_garage
description: Runs the barriers of a multi-storey car park.
person: the attendant
readings:
  bays.free: {names: [the free spaces, the empty bays], unit: spaces, low: 0, high: 400}
  air.co: {names: [the carbon monoxide level, the exhaust fumes], unit: ppm, low: 0, high: 150}
events:
  tailgating:
    description: Two cars pass on one ticket.
    when: [a car tailgates, someone sneaks through]
    nouns: [tailgating, a sneaked entry]
  help_button:
    description: The help button is pressed.
    when: [a driver presses help, someone buzzes from the gate]
    nouns: [a help call, a buzz from the gate]
  too_tall:
    description: A vehicle hits the height bar.
    when: [a van hits the height bar, a vehicle is too tall]
    nouns: [an overheight vehicle, a height strike]
  paper_out:
    description: The ticket roll ends.
    when: [the tickets run out, the roll is empty]
    nouns: [an empty roll, no tickets]
tools:
  lift_barrier:
    description: Raise a barrier.
    params: {lane: {enum: [entry, exit]}}
    doing: [raising the barrier]
    ways:
      - args: {lane: entry}
        orders: [raise the entry barrier, let the car in]
        user: [wave him inside, "she's waiting to come in, open up"]
      - args: {lane: exit}
        orders: [raise the exit barrier, let the car out]
        user: ["he's paid, he can leave", open the way out]
      - orders: [raise the barrier, lift the arm]
        user: [boom up, let them through]
  drop_barriers:
    description: Lower all barriers.
    doing: [lowering the barriers]
    ways:
      - orders: [lower the barriers, drop the arms]
        user: [nobody in or out, booms down, block both lanes, close it all off]
  set_tariff:
    description: "Set the hourly price; 0 is free."
    params: {price: {type: integer, minimum: 0, maximum: 20}}
    doing: [setting the price]
    ways:
      - args: {price: 0}
        orders: [make parking free, waive the charges]
        user: [nobody pays today, it's on the house]
      - args: {price: 5}
        orders: [set the rate to 5, charge five an hour]
        user: [five bucks hourly from now, tariff 5]
  sign:
    description: Show text on the street sign.
    params: {text: {type: string}}
    doing: [changing the sign]
    ways:
      - orders: ["write {level three closed} on the sign", "display {event parking}"]
        user: ["the board should say {permit holders only}", "put up {back in ten}", "can the screen outside read {cards only}", "{drive slowly}, stick that on the display"]
  jet_fans:
    description: Run the extraction fans.
    doing: [running the fans]
    ways:
      - orders: [run the jet fans, ventilate the basement]
        user: [it's smoky on minus two, blow the exhaust out, people are coughing downstairs, fans please]
  get_free_bays:
    description: Report the free spaces.
    reads: bays.free
    doing: [checking the free spaces]
    ways:
      - orders: [count the free spaces, check the empty bays]
        user: [are we full, is there room for more, how many spots are left, any vacancies]
  read_co:
    description: Read the carbon monoxide level.
    reads: air.co
    doing: [reading the carbon monoxide level]
    ways:
      - orders: [read the carbon monoxide, check the fumes]
        user: [is the air okay in the basement, how bad is the exhaust, is it safe to breathe down there, co level]
none:
  - park my car for me
  - where did I leave my Fiat
  - tow that van
  - repaint the lines
  - appeal my fine
  - sign this contract
  - jump start a battery
  - lift my spirits
