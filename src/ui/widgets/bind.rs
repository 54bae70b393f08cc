use std::sync::Arc;

use leptos::prelude::*;

use super::{Getter, memo};

/// A value that a control shows and changes, wherever it is kept.
pub(in crate::ui) struct Bind<T> {
    get: Getter<T>,
    set: Arc<dyn Fn(T) + Send + Sync>,
}

impl<T> Clone for Bind<T> {
    fn clone(&self) -> Self {
        Bind { get: self.get.clone(), set: self.set.clone() }
    }
}

impl<T: 'static> Bind<T> {
    pub(in crate::ui) fn new(
        get: impl Fn() -> T + Send + Sync + 'static,
        set: impl Fn(T) + Send + Sync + 'static,
    ) -> Self {
        Bind { get: Arc::new(get), set: Arc::new(set) }
    }

    pub(in crate::ui) fn get(&self) -> T {
        (self.get)()
    }

    pub(in crate::ui) fn peek(&self) -> T {
        untrack(|| self.get())
    }

    pub(in crate::ui) fn set(&self, value: T) {
        (self.set)(value);
    }

    pub(in crate::ui) fn update(&self, change: impl FnOnce(&mut T)) {
        let mut value = self.peek();
        change(&mut value);
        self.set(value);
    }

    /// A part of the value.
    pub(in crate::ui) fn part<P: 'static>(
        &self,
        get: impl Fn(&T) -> P + Send + Sync + 'static,
        set: impl Fn(&mut T, P) + Send + Sync + 'static,
    ) -> Bind<P> {
        let reader = self.clone();
        let writer = self.clone();
        Bind::new(move || get(&reader.get()), move |part| writer.update(|whole| set(whole, part)))
    }

    /// The same value as a type that it converts to and from, such as a sheet as a plain record.
    pub(in crate::ui) fn converted<P: From<T> + Into<T> + 'static>(&self) -> Bind<P> {
        let reader = self.clone();
        let writer = self.clone();
        Bind::new(move || reader.get().into(), move |value: P| writer.set(value.into()))
    }

    /// The same value, which wakes its readers only when it really changes.
    pub(in crate::ui) fn cached(self) -> Self
    where
        T: Clone + PartialEq + Send + Sync,
    {
        let Bind { get, set } = self;
        let value = memo(move || get());
        Bind { get: Arc::new(move || value.get()), set }
    }
}

impl<T: Clone + Send + Sync + 'static> From<RwSignal<T>> for Bind<T> {
    fn from(signal: RwSignal<T>) -> Self {
        Bind::new(move || signal.get(), move |value| signal.set(value))
    }
}
