# Model-written.
name: hospital_bed
description: Adjusts a hospital bed for its patient.
person: the patient
readings:
  patient.weight: {names: [the patient's weight, the bed scale], unit: kilograms, low: 30, high: 180}
  drip.remaining: {names: [the fluid left in the drip, the IV bag], unit: millilitres, low: 0, high: 1000}
events:
  bed_exit:
    description: The patient leaves the bed.
    when: [the patient gets up, the bed is empty]
    nouns: [a bed exit, an empty bed]
  bed_return:
    description: The patient lies down again.
    when: [the patient lies back down, the bed is occupied again]
    nouns: [a return to bed, the patient coming back]
  brake_off:
    description: A wheel brake is released.
    when: [the wheels are unlocked, the brake comes off]
    nouns: [a released brake, unlocked wheels]
  wet_sheet:
    description: The mattress senses moisture.
    when: [the sheet gets wet, the mattress is damp]
    nouns: [a wet sheet, damp bedding]
tools:
  backrest:
    description: "Set the backrest angle; 0 is flat and 80 is upright."
    params: {angle: {type: integer, minimum: 0, maximum: 80}}
    doing: [moving the backrest]
    ways:
      - args: {angle: 0}
        orders: [lay the bed flat, lower the backrest completely]
        user: [I want to lie right down, flat please]
      - args: {angle: 80}
        orders: [raise the backrest fully, sit the patient upright]
        user: [sit me all the way up, bolt upright for lunch]
      - args: {angle: 30}
        orders: [set the backrest to 30, tilt the head to thirty degrees]
        user: [the doctor said thirty degrees, head at 30]
  call_nurse:
    description: Call a nurse.
    doing: [calling a nurse]
    ways:
      - orders: [call the nurse, fetch someone from the ward desk]
        user: [I'm in a lot of pain, I need help getting to the toilet, can somebody come, "I feel dizzy, get someone"]
  side_rails:
    description: Raise or lower the side rails.
    params: {raised: {type: boolean}}
    doing: [moving the rails]
    ways:
      - args: {raised: true}
        orders: [raise the rails, put the sides up]
        user: [I'm afraid of rolling out, bars up please]
      - args: {raised: false}
        orders: [lower the rails, fold the sides away]
        user: [these bars are in my way, sides down so I can get out]
  mattress:
    description: Change the mattress firmness.
    params: {feel: {enum: [soft, firm]}}
    doing: [adjusting the mattress]
    ways:
      - args: {feel: soft}
        orders: [soften the mattress, let some air out]
        user: [it's like lying on a plank, too hard on my hips]
      - args: {feel: firm}
        orders: [firm up the mattress, pump more air in]
        user: [I'm sinking into this thing, more support please]
  reading_lamp:
    description: Toggle the reading lamp.
    doing: [toggling the lamp]
    ways:
      - orders: [toggle the reading lamp, flip the bedside light]
        user: [hit the lamp switch, lamp please, flick that little light, press the light button for me]
  weigh:
    description: Tell the patient's weight.
    reads: patient.weight
    doing: [checking the patient's weight]
    ways:
      - orders: [weigh the patient, read the bed scale]
        user: [how heavy am I today, have I lost any weight, what do the scales say, my weight please]
  get_drip:
    description: Report the fluid left in the drip.
    reads: drip.remaining
    doing: [checking the fluid left in the drip]
    ways:
      - orders: [check the drip, see what is left in the bag]
        user: [is my IV nearly through, how much saline is left, is that bag empty yet, drip level]
none:
  - when can I go home
  - double my morphine
  - call my daughter
  - what's for dinner
  - lower the window blind
  - what did the scan show
  - change the channel
  - raise a complaint
