# Model-written.
- call: feed
  user: [feed bella, give jasper his dinner, the mare looks hungry, give bella three scoops, feed a horse]
- call: set_shutter
  args: {percent: 100}
  user: [open the shutter, let some light in, throw the shutter wide open]
- call: set_shutter
  args: {percent: 0}
  user: [close the shutter, shut the shutter, keep the draught out]
- call: set_shutter
  user: [set the shutter to 40 percent, move the shutter]
- call: start_fan
  user: [start the fan, turn on the fan, get the fan going, it's stuffy in the stalls]
- call: fill_trough
  user: [fill the trough, top up the water, refill the trough, they need more water]
- call: read_trough
  user: [how full is the trough, check the trough, is there enough water, read the water level]
- call: write_board
  user: ["write {farrier at noon} on the board", "put {no visitors} on the notice board",
    "note {bella is lame} on the board", write something on the board]
- call: show_stalls
  user: [show me the stalls, let me see the horses, put the camera on the screen]
- call: upload_footage
  user: [upload the footage, back up last night's video, send the recording to the cloud]
- call: call_vet
  user: [call the vet, get the vet out here, we need a vet]
- call: erase_diary
  user: [erase the diary, wipe the feeding records, clear the diary]
- call: order_hay
  user: [order hay, buy more hay, order five bales, we need hay from the merchant]
- call: none
  user: [how tall is a pony, is the shutter open, saddle up]
