// PyScript takes its interpreter only by an address. This one leads to the files that boot.js has unpacked.
export const loadMicroPython = (options) => window.engine.loadMicroPython(options);
