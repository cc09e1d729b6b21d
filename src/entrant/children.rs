//! What must hold before we start any process and wait for it.

/// If whoever started us left SIGCHLD ignored, the system would throw every exit status away. Any handler undoes that.
pub fn keep_exit_statuses() {
    #[cfg(unix)]
    {
        static HANDLED: std::sync::Once = std::sync::Once::new();
        HANDLED.call_once(|| drop(signal_hook::flag::register(signal_hook::consts::SIGCHLD, Default::default())));
    }
}
