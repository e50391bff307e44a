// One after the other: building imports packages that only exist once they are installed.
await import("./install.js");
await import("./build.js");
