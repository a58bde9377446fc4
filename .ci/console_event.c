/* console_event PID EVENT: delivers Ctrl-C (0) or the closing of the window (2) as Windows does,
   on a new thread in that process. Wine's pseudo-console delivers neither. */
#include <stdlib.h>
#include <windows.h>

int main(int count, char **arguments) {
    if (count != 3) return 2;
    HANDLE process = OpenProcess(PROCESS_ALL_ACCESS, FALSE, atoi(arguments[1]));
    UINT_PTR event = atoi(arguments[2]);
    void *routine = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    HANDLE thread = CreateRemoteThread(process, NULL, 0, routine, (void *)event, 0, NULL);
    if (!routine || !thread) return 1;
    if (event == CTRL_CLOSE_EVENT) {
        /* The process lasts only until its handler returns. Windows would allow five seconds. */
        WaitForSingleObject(thread, 60000);
        TerminateProcess(process, 1);
    }
    return 0;
}
