//! Checks a proof's steps on several threads while it is still being read.

use std::sync::Mutex;
use std::sync::mpsc::{TrySendError, sync_channel};
use std::thread;

use super::error::ProofError;
use super::reading::Reading;
use crate::threads::lock;

/// Enough to make the handing over cheap.
const BATCH: usize = 64;

/// Checks each item that `read` hands over. The fault that is reported is the first, however the threads run.
pub fn check_all<T: Send, R>(
    threads: usize,
    check: impl Fn(T) -> Result<(), ProofError> + Sync,
    read: impl FnOnce(&mut dyn FnMut(T) -> Reading<()>) -> Reading<R>,
) -> Reading<R> {
    let first_fault = Mutex::new(None);
    let check_batch = |(number, batch): (usize, Vec<T>)| {
        if let Err(fault) = batch.into_iter().try_for_each(&check) {
            let mut first = lock(&first_fault);
            if first.as_ref().is_none_or(|&(earlier, _)| number < earlier) {
                *first = Some((number, fault));
            }
        }
    };
    let (sender, receiver) = sync_channel(4 * threads.saturating_sub(1));
    let receiver = Mutex::new(receiver);
    let next = || lock(&receiver).recv().ok();
    let work = || std::iter::from_fn(next).for_each(check_batch);
    let result = thread::scope(|scope| {
        let (mut batch, mut number) = (Vec::new(), 0);
        let result = read(&mut |item| {
            batch.push(item);
            if batch.len() < BATCH {
                return Ok(());
            }
            number += 1;
            // Threads start as work turns up, so a short proof needs none. Without them, this one does it all.
            if number < threads {
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            if let Err(TrySendError::Full(own)) = sender.try_send((number, std::mem::take(&mut batch))) {
                check_batch(own);
            }
            if lock(&first_fault).is_some() { Err("a step is wrong".into()) } else { Ok(()) }
        });
        drop(sender);
        check_batch((number + 1, batch));
        work();
        result
    });
    lock(&first_fault).take().map_or(result, |(_, fault)| Err(fault.into()))
}
