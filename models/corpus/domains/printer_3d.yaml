# Model-written.
name: printer_3d
description: Controls a filament 3D printer.
person: the maker
readings:
  nozzle.temperature: {names: [the nozzle temperature, the hot end], unit: degrees, low: 20, high: 280}
  job.progress: {names: [the print progress, the job], unit: percent, low: 0, high: 100}
events:
  filament_out:
    description: The spool runs out.
    when: [the filament runs out, the spool is empty]
    nouns: [an empty spool, filament runout]
  print_started:
    description: A print starts.
    when: [a print begins, a job kicks off]
    nouns: [the start of a print, a new job]
  print_done:
    description: A print completes.
    when: [the print finishes, the part is complete]
    nouns: [a finished print, job completion]
  detached:
    description: The part comes off the bed.
    when: [the part comes loose, the print turns to spaghetti]
    nouns: [a detached part, lost adhesion]
tools:
  pause_print:
    description: Pause the job.
    doing: [pausing the print]
    ways:
      - orders: [pause the print, suspend the job]
        user: [hold on a second, "I need to drop a magnet in, wait", freeze it right there, take a break from printing]
  resume_print:
    description: Continue a paused job.
    doing: [resuming the print]
    ways:
      - orders: [resume the print, continue the job]
        user: [okay carry on, pick up where you left off, "magnet's in, keep going", unpause]
  level_bed:
    description: Probe and level the bed.
    doing: [levelling the bed]
    ways:
      - orders: [level the bed, probe the build plate]
        user: [the first layer is uneven, one corner is too high, run the mesh calibration, the plate looks tilted]
  load_filament:
    description: Load a material.
    params: {material: {enum: [pla, petg, tpu]}}
    doing: [loading filament]
    ways:
      - args: {material: petg}
        orders: [load PETG, switch to the petg spool]
        user: [this one should be in PETG, petg please]
      - args: {material: tpu}
        orders: [load the flexible filament, feed in TPU]
        user: [I want the rubbery stuff, swap to tpu]
      - orders: [load filament, change the spool]
        user: [I want another material, feed in some new plastic]
  print_file:
    description: Print a stored model by name.
    params: {file: {type: string}}
    doing: [starting a print]
    ways:
      - orders: ["print {phone stand}", "start the file {gear v2}"]
        user: ["make me another {cable clip}", "I need a {wall hook} printed", "run the one called {test cube}", "let's do {chess knight} next"]
  read_nozzle:
    description: Read the nozzle temperature.
    reads: nozzle.temperature
    doing: [reading the nozzle temperature]
    ways:
      - orders: [check the nozzle temperature, read the hot end]
        user: [is it hot enough to extrude, can I touch the tip yet, nozzle temp, how hot is the head]
  job_progress:
    description: Tell the print progress.
    reads: job.progress
    doing: [checking the print progress]
    ways:
      - orders: [report the progress, check how far the print is]
        user: [is my part nearly finished, how far along are we, how's the model coming on, percent done]
none:
  - design a bracket for me
  - print my boarding pass
  - pause the podcast
  - sand the edges
  - make the bed
  - what is PLA made of
  - order a new nozzle
  - paint it red
