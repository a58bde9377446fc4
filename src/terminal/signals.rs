//! Handles Ctrl-C, Ctrl-Z, SIGTERM and a closed terminal.
//!
//! A listener thread receives the signals, because the main thread may be blocked in a read or a
//! write. It pauses the main thread between two pieces of output, runs the [`ExitHook`], restores
//! the terminal, and then performs the signal's default action.
//!
//! Locks are taken in this order: `OUTPUT`, `EXIT_HOOK`, then the hook's own or the mode stack's.
//! The listener never waits long for output, since a full pipe may have no reader.

use std::{
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use super::{guard, platform};

/// How long to wait for output that nobody may be reading.
const OUTPUT_TIMEOUT: Duration = Duration::from_secs(1);

static OUTPUT: Mutex<()> = Mutex::new(());
static SUSPENDED: AtomicBool = AtomicBool::new(false);
static EXIT_HOOK: Mutex<Option<Hook>> = Mutex::new(None);

/// What a signal asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    Interrupt,
    HangUp,
    Suspend,
}

/// Prints the program's last output. It is abandoned if it takes too long.
pub(crate) type ExitMessage = Box<dyn FnOnce() + Send>;
type Hook = Box<dyn FnOnce(Event) -> ExitMessage + Send>;

/// While this exists, a signal that ends the program first runs the given function.
#[derive(Debug)]
pub(crate) struct ExitHook(());

impl ExitHook {
    pub(crate) fn new(hook: impl FnOnce(Event) -> ExitMessage + Send + 'static) -> Self {
        listen();
        *lock(&EXIT_HOOK) = Some(Box::new(hook));
        Self(())
    }
}

impl Drop for ExitHook {
    fn drop(&mut self) {
        *lock(&EXIT_HOOK) = None;
    }
}

/// Runs `work` so that no signal takes effect part of the way through. Calls must not nest.
pub(crate) fn defer_signals<T>(work: impl FnOnce() -> T) -> T {
    while SUSPENDED.load(SeqCst) || is_ending() {
        thread::sleep(Duration::from_millis(5));
    }
    let _output = lock(&OUTPUT);
    work()
}

/// Whether a signal is waiting to end the program.
pub(crate) fn is_ending() -> bool {
    platform::is_ending()
}

/// Ends the program as Ctrl-C does, for code that reads it as a key.
pub(crate) fn interrupt() -> ! {
    listen();
    platform::interrupt();
    loop {
        thread::park();
    }
}

/// Suspends the program as Ctrl-Z does, for code that reads it as a key. Returns after `fg`.
pub(crate) fn suspend() {
    listen();
    platform::suspend();
    // A raw read must not begin before the listener has restored the keyboard's settings.
    let asked = Instant::now();
    while !SUSPENDED.load(SeqCst) && asked.elapsed() < OUTPUT_TIMEOUT {
        thread::yield_now();
    }
    defer_signals(|| ());
}

pub(super) fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        if let Err(error) = platform::listen(handle) {
            super::warning(format_args!("Ctrl-C will not be handled: {error}"));
        }
    });
}

/// Locks a mutex, ignoring poisoning. Use it only where a panic leaves the value valid.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn handle(event: Event, default_action: &dyn Fn()) {
    SUSPENDED.store(event == Event::Suspend, SeqCst);
    let output = wait_for_output();
    if event == Event::Suspend {
        guard::suspend(default_action);
        SUSPENDED.store(false, SeqCst);
        return;
    }
    // Held until the end, so that the main thread cannot exit before the hook has finished.
    let mut hook = lock(&EXIT_HOOK);
    let exit_message = hook.take().map(|hook| hook(event));
    let output_is_free = output.is_some();
    let start = Instant::now();
    while platform::is_about_to_read() && start.elapsed() < OUTPUT_TIMEOUT {
        thread::sleep(Duration::from_millis(1));
    }
    run_with_timeout(move || {
        guard::restore_all();
        if let Some(exit_message) = exit_message.filter(|_| output_is_free) {
            exit_message();
        }
    });
    default_action();
}

fn wait_for_output() -> Option<MutexGuard<'static, ()>> {
    let start = Instant::now();
    loop {
        match OUTPUT.try_lock() {
            Ok(output) => return Some(output),
            Err(_) if start.elapsed() > OUTPUT_TIMEOUT => return None,
            Err(_) => thread::sleep(Duration::from_millis(1)),
        }
    }
}

fn run_with_timeout(work: impl FnOnce() + Send + 'static) {
    let (done, finished) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        work();
        let _ = done.send(());
    });
    let _ = finished.recv_timeout(OUTPUT_TIMEOUT);
}
