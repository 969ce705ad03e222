//===- DriverCrash.h - Telling a driver's crash from ours -------*- C++ -*-===//

#ifndef TOSAGPU_SUPPORT_DRIVERCRASH_H
#define TOSAGPU_SUPPORT_DRIVERCRASH_H

namespace tosagpu {

/// From now on, a crash in a library that is loaded later, or in generated
/// code, ends the tool with a message that names the library, and exit code 4.
/// Any other crash is still reported as ours. A tool calls this once, within
/// `runTool`, before it opens a device.
void reportDriverCrashes();

} // namespace tosagpu

#endif // TOSAGPU_SUPPORT_DRIVERCRASH_H
