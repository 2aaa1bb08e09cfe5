// How the programs end when something goes wrong that no command handles.
#pragma once

namespace aggcheck {

/// Makes a limit on file size a failed write, like a full disk, and has an exception that nothing
/// catches end the process with a message and status 3. For `main` alone.
void guard_process();

}  // namespace aggcheck
