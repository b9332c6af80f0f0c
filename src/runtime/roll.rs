//! A list of shared things that keeps none of them alive.

use parking_lot::Mutex;
use std::sync::{Arc, Weak};

pub struct Roll<T: ?Sized>(Mutex<Vec<Weak<T>>>);

impl<T: ?Sized> Roll<T> {
    pub const fn new() -> Roll<T> {
        Roll(Mutex::new(Vec::new()))
    }

    pub fn add(&self, member: Weak<T>) {
        let mut members = self.0.lock();
        if members.len() == members.capacity() {
            members.retain(|member| member.strong_count() > 0);
            // With as much room again, the next search for the dead is as far off as this one was long.
            let count = members.len();
            members.shrink_to(2 * count);
            members.reserve(count.max(16));
        }
        members.push(member);
    }

    pub fn living(&self) -> Vec<Arc<T>> {
        self.0.lock().iter().filter_map(Weak::upgrade).collect()
    }
}
