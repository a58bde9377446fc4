//! Handles Ctrl-C, Ctrl-Z, SIGTERM and a closed terminal. Windows' console events count as signals.
//!
//! A listener thread receives the signals, because the main thread may be blocked in a read or a
//! write. It pauses the main thread between two pieces of output, runs the [`ExitHook`], restores
//! the terminal, and then performs the signal's default action.
//!
//! Locks are taken in this order: `OUTPUT`, `EXIT_HOOKS`, then the hook's own or the mode stack's.
//! The listener never waits long for output, since a full pipe may have no reader.

use std::{
    sync::{
        Once, OnceLock,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

pub(crate) use super::{Event, platform::is_ending};
use super::{modes, platform};

/// How long to wait for output that nobody may be reading.
const OUTPUT_TIMEOUT: Duration = Duration::from_secs(1);

static OUTPUT: Mutex<()> = Mutex::new(());
static SUSPENDED: AtomicBool = AtomicBool::new(false);
/// The newest is last. Each is taken out when its [`ExitHook`] is dropped.
static EXIT_HOOKS: Mutex<Vec<Hook>> = Mutex::new(Vec::new());
static CLEAN_UP: OnceLock<fn()> = OnceLock::new();

/// Prints the program's last output. It is abandoned if it takes too long.
pub(crate) type ExitMessage = Box<dyn FnOnce() + Send>;
type Hook = Box<dyn FnOnce(Event) -> ExitMessage + Send>;

/// While this is the newest of its kind, a signal that ends the program first runs its function.
/// Hooks nest, as a game's does within the menu's: the newest must be dropped first.
#[derive(Debug)]
pub(crate) struct ExitHook {
    depth: usize,
}

impl ExitHook {
    pub(crate) fn new(hook: impl FnOnce(Event) -> ExitMessage + Send + 'static) -> Self {
        listen();
        let mut hooks = EXIT_HOOKS.lock();
        hooks.push(Box::new(hook));
        Self { depth: hooks.len() - 1 }
    }
}

impl Drop for ExitHook {
    fn drop(&mut self) {
        EXIT_HOOKS.lock().truncate(self.depth);
    }
}

/// For the start of the program. `clean_up` runs after the [`ExitHook`], if signals are being
/// listened for.
pub(crate) fn prepare(clean_up: fn()) {
    platform::survive_size_limit();
    let _ = CLEAN_UP.set(clean_up);
}

/// Runs `work` so that no signal takes effect part of the way through. Calls must not nest.
pub(crate) fn defer_signals<T>(work: impl FnOnce() -> T) -> T {
    while is_handling() {
        thread::sleep(Duration::from_millis(5));
    }
    let _output = OUTPUT.lock();
    work()
}

/// Runs `read`, which waits for keys. Ctrl-C and Ctrl-Z are keys like any other meanwhile.
pub(super) fn read_keys<T>(read: impl FnOnce() -> T) -> T {
    platform::with_signals_blocked(is_handling, read)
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
    // Give the main thread a moment to finish a write, and to begin a read that it is setting up.
    let output = poll(|| OUTPUT.try_lock());
    poll(|| (!platform::is_about_to_read()).then_some(()));
    if event == Event::Suspend {
        modes::suspend(default_action);
        SUSPENDED.store(false, SeqCst);
        return;
    }
    // Held until the end, so that the main thread cannot exit before the hook has finished.
    let mut hooks = EXIT_HOOKS.lock();
    let exit_message = hooks.pop().map(|hook| hook(event));
    let output_is_free = output.is_some();
    run_with_timeout(move || {
        // No mode is to stay.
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
