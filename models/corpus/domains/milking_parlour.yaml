# Model-written.
name: milking_parlour
description: Runs a dairy's milking parlour.
person: the herdsman
readings:
  vat.volume: {names: [the milk in the vat, the bulk tank], unit: litres, low: 0, high: 8000}
  vat.temperature: {names: [the milk temperature, the vat probe], unit: degrees, low: 2, high: 38}
events:
  kick_off:
    description: A cow kicks off the cups.
    when: [a cow kicks the cups off, a cluster drops]
    nouns: [a kick-off, a dropped cluster]
  tanker:
    description: The tanker arrives.
    when: [the tanker arrives, the milk lorry pulls in]
    nouns: [the tanker, a collection]
  vacuum_lost:
    description: The vacuum fails.
    when: [the vacuum drops, suction fails]
    nouns: [lost vacuum, a suction failure]
  calving:
    description: A cow starts calving.
    when: [a cow goes into labour, a calf is on the way]
    nouns: [calving, a birth]
tools:
  begin_milking:
    description: Start the milking pump.
    doing: [starting milking]
    ways:
      - orders: [start milking, run the milk pump]
        user: ["cups are on, go", the girls are lined up and ready, let's get the morning shift going, pulsators on]
  release_row:
    description: Open the exit gate for the milked cows.
    doing: [releasing the cows]
    ways:
      - orders: [release the row, open the exit gate]
        user: [this lot are finished, let them wander out, send them back to the shed, "off you go, ladies"]
  ration:
    description: Drop feed in the troughs.
    params: {kg: {type: integer, minimum: 1, maximum: 8}}
    doing: [dropping feed]
    ways:
      - args: {kg: 3}
        orders: [drop 3 kilos of feed, give each cow three kilos]
        user: [three kg of cake each, ration of 3]
      - orders: [drop some feed, fill the troughs]
        user: [they want their nuts, give them something to chew on]
  divert:
    description: Choose where the milk goes.
    params: {to: {enum: [vat, drain, calves]}}
    doing: [diverting the milk]
    ways:
      - args: {to: drain}
        orders: [send the milk to the drain, dump this milk]
        user: ["she's on antibiotics, throw it away", "this lot's spoiled, ditch it"]
      - args: {to: calves}
        orders: [divert the milk to the calves, fill the calf line]
        user: [this is for the babies, keep it for the youngsters]
      - args: {to: vat}
        orders: [send the milk to the vat, route it to the bulk tank]
        user: [this one's good for sale, back into the main tank]
  hose_down:
    description: Flood-wash the floor.
    doing: [washing the floor]
    ways:
      - orders: [hose down the parlour, flush the floor]
        user: [there's muck everywhere, I'm slipping in dung, sluice it out, give the standings a wash]
  get_yield:
    description: Report the milk in the vat.
    reads: vat.volume
    doing: [checking the milk in the vat]
    ways:
      - orders: [check the bulk tank, report the yield]
        user: [how much milk have we got, is the vat nearly full, litres so far, what did they give this morning]
  read_milk_temp:
    description: Read the milk temperature.
    reads: vat.temperature
    doing: [reading the milk temperature]
    ways:
      - orders: [read the milk temperature, check the vat probe]
        user: [is the milk chilled, is it cold enough for collection, has the cooler done its job, vat temp]
none:
  - call the vet
  - what's the milk price
  - add milk to my coffee
  - start the tractor
  - trim her hooves
  - make some cheese
  - shear the ewes
  - why is she limping
