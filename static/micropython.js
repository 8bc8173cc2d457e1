// PyScript loads its interpreter only from a URL. This module forwards to the files that boot.js unpacked.
export const loadMicroPython = (options) => window.engine.loadMicroPython(options);
