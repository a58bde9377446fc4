//! What happens on Ctrl-C, Ctrl-Z, SIGTERM or a closed terminal.
//!
//! One thread hears them all, because the main thread may be stuck in a read or a write. It stops
//! the main thread between two pieces of output, carries out the [`ExitHook`], gives the
//! terminal back, and then lets the signal do what it always does.
//!
//! Locks are taken in this order: `OUTPUT`, `LAST_WISH`, then the wish's own or the takeovers'.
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
const PATIENCE: Duration = Duration::from_secs(1);

static OUTPUT: Mutex<()> = Mutex::new(());
static SUSPENDED: AtomicBool = AtomicBool::new(false);
static LAST_WISH: Mutex<Option<Wish>> = Mutex::new(None);

/// What a signal asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    Interrupt,
    HangUp,
    Suspend,
}

/// Output to end on. It is cut short if it takes too long.
pub(crate) type ExitMessage = Box<dyn FnOnce() + Send>;
type Wish = Box<dyn FnOnce(Event) -> ExitMessage + Send>;

/// While this lives, a signal that ends the program first waits for some work to be done.
#[derive(Debug)]
pub(crate) struct ExitHook(());

impl ExitHook {
    pub(crate) fn new(wish: impl FnOnce(Event) -> ExitMessage + Send + 'static) -> Self {
        listen();
        *lock(&LAST_WISH) = Some(Box::new(wish));
        Self(())
    }
}

impl Drop for ExitHook {
    fn drop(&mut self) {
        *lock(&LAST_WISH) = None;
    }
}

/// Does `work` wholly before a signal takes effect, or not at all. Calls must not nest.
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
    // A raw read must not begin before the listener has handed the keyboard back.
    let asked = Instant::now();
    while !SUSPENDED.load(SeqCst) && asked.elapsed() < PATIENCE {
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

/// Locks a mutex whose value is good even after a panic.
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
    // Held until the end, so that the main thread cannot leave before the wish is fulfilled.
    let mut wish = lock(&LAST_WISH);
    let last_words = wish.take().map(|wish| wish(event));
    let output_is_free = output.is_some();
    let start = Instant::now();
    while platform::is_about_to_read() && start.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(1));
    }
    within_patience(move || {
        guard::give_back_everything();
        if let Some(last_words) = last_words.filter(|_| output_is_free) {
            last_words();
        }
    });
    default_action();
}

fn wait_for_output() -> Option<MutexGuard<'static, ()>> {
    let start = Instant::now();
    loop {
        match OUTPUT.try_lock() {
            Ok(output) => return Some(output),
            Err(_) if start.elapsed() > PATIENCE => return None,
            Err(_) => thread::sleep(Duration::from_millis(1)),
        }
    }
}

fn within_patience(work: impl FnOnce() + Send + 'static) {
    let (done, finished) = mpsc::channel();
    let _ = thread::Builder::new().spawn(move || {
        work();
        let _ = done.send(());
    });
    let _ = finished.recv_timeout(PATIENCE);
}
