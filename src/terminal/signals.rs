//! Handles Ctrl-C, Ctrl-Z, SIGTERM and a closed terminal. Windows' console events count as signals.
//!
//! A listener thread receives the signals, because the main thread may be blocked in a read or a
//! write. It pauses the main thread between two pieces of output, runs the [`ExitHook`], restores
//! the terminal, and then performs the signal's default action.
//!
//! Locks are taken in this order: `OUTPUT`, `EXIT_HOOK`, then the hook's own or the mode stack's.
//! The listener never waits long for output, since a full pipe may have no reader.

use std::{
    io,
    sync::{
        Mutex, Once, OnceLock,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use dialoguer::console::{Key, Term};

pub(crate) use super::{Event, lock, platform::is_ending};
use super::{modes, platform};

/// How long to wait for output that nobody may be reading.
const OUTPUT_TIMEOUT: Duration = Duration::from_secs(1);

static OUTPUT: Mutex<()> = Mutex::new(());
static SUSPENDED: AtomicBool = AtomicBool::new(false);
static EXIT_HOOK: Mutex<Option<Hook>> = Mutex::new(None);
static CLEAN_UP: OnceLock<fn()> = OnceLock::new();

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

/// Sets a function to run after the [`ExitHook`], if signals are being listened for.
pub(crate) fn set_clean_up(clean_up: fn()) {
    let _ = CLEAN_UP.set(clean_up);
}

/// Runs `work` so that no signal takes effect part of the way through. Calls must not nest.
pub(crate) fn defer_signals<T>(work: impl FnOnce() -> T) -> T {
    while is_handling() {
        thread::sleep(Duration::from_millis(5));
    }
    let _output = lock(&OUTPUT);
    work()
}

/// Waits for a key. Ctrl-C and Ctrl-Z are keys like any other meanwhile.
pub(super) fn read_key(term: &Term) -> io::Result<Key> {
    platform::with_signals_blocked(is_handling, || term.read_key_raw())
}

fn is_handling() -> bool {
    SUSPENDED.load(SeqCst) || is_ending()
}

/// Ends the program as Ctrl-C does, for code that reads it as a key.
pub(crate) fn interrupt() -> ! {
    listen();
    platform::interrupt(handle);
    loop {
        thread::park();
    }
}

/// Suspends the program as Ctrl-Z does, for code that reads it as a key. Returns after `fg`.
pub(crate) fn suspend() {
    if !platform::CAN_SUSPEND {
        return;
    }
    listen();
    platform::suspend();
    // A raw read must not begin before the listener has restored the keyboard's settings.
    let asked = Instant::now();
    while !SUSPENDED.load(SeqCst) && asked.elapsed() < OUTPUT_TIMEOUT {
        thread::yield_now();
    }
    defer_signals(|| ());
}

/// Starts to handle signals. Until then they have their usual effect at once.
pub(crate) fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        if let Err(error) = platform::listen(handle) {
            super::warning(format_args!("Ctrl-C will not be handled: {error}"));
        }
    });
}

fn handle(event: Event, default_action: &dyn Fn()) {
    SUSPENDED.store(event == Event::Suspend, SeqCst);
    let output = poll(|| OUTPUT.try_lock().ok());
    poll(|| (!platform::is_about_to_read()).then_some(()));
    if event == Event::Suspend {
        modes::suspend(default_action);
        SUSPENDED.store(false, SeqCst);
        return;
    }
    // Held until the end, so that the main thread cannot exit before the hook has finished.
    let mut hook = lock(&EXIT_HOOK);
    let exit_message = hook.take().map(|hook| hook(event));
    let output_is_free = output.is_some();
    run_with_timeout(move || {
        modes::restore(0);
        if let Some(exit_message) = exit_message.filter(|_| output_is_free) {
            exit_message();
        }
    });
    CLEAN_UP.get().inspect(|clean_up| clean_up());
    default_action();
}

/// Calls `attempt` until it returns something, or the timeout has passed.
fn poll<T>(attempt: impl Fn() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match attempt() {
            None if start.elapsed() < OUTPUT_TIMEOUT => thread::sleep(Duration::from_millis(1)),
            result => return result,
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
