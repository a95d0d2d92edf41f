// Load with `--import`. Prints the most memory that the process has held, as it exits.
process.on('exit', () => console.error(`Peak: ${Math.round(process.resourceUsage().maxRSS / 1000)} MB`));
