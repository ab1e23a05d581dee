//! serenity's rate limiter makes a bucket for every interaction, and never drops one.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serenity::all::{Http, Ratelimiter};

const EVERY: Duration = Duration::from_secs(30);

pub async fn prune_for_ever(http: Arc<Http>) {
    while let Some(limiter) = &http.ratelimiter {
        tokio::time::sleep(EVERY).await;
        prune(limiter, SystemTime::now()).await;
    }
}

/// Keeps the buckets that a request is using, and those whose limit has yet to reset.
async fn prune(limiter: &Ratelimiter, now: SystemTime) {
    let routes = limiter.routes();
    let mut buckets = routes.write().await;
    buckets.retain(|_, bucket| {
        let counting = || bucket.try_lock().is_ok_and(|it| it.reset().is_some_and(|at| at > now));
        Arc::strong_count(bucket) > 1 || counting()
    });
    buckets.shrink_to_fit();
}

#[cfg(test)]
mod tests {
    use serenity::all::{InteractionId, LightMethod, Ratelimit, Route};
    use serenity::http::Request;
    use tokio::sync::Mutex;

    use super::*;

    fn route(id: u64) -> Route<'static> {
        Route::InteractionResponse { interaction_id: InteractionId::new(id), token: "token" }
    }

    async fn bucket(limiter: &Ratelimiter, id: u64) -> Arc<Mutex<Ratelimit>> {
        let key = route(id).ratelimiting_bucket();
        Arc::clone(limiter.routes().write().await.entry(key).or_default())
    }

    async fn count(limiter: &Ratelimiter) -> usize {
        limiter.routes().read().await.len()
    }

    #[tokio::test(start_paused = true)]
    async fn buckets_of_answered_interactions_are_dropped_and_one_in_use_is_kept() {
        let http = Arc::new(Http::new("token"));
        let limiter = http.ratelimiter.as_ref().unwrap();
        for id in 1..=1_000 {
            bucket(limiter, id).await;
        }
        let in_use = bucket(limiter, 7).await;
        tokio::spawn(prune_for_ever(Arc::clone(&http)));
        tokio::time::sleep(EVERY * 2).await;
        assert_eq!(count(limiter).await, 1);
        assert!(Arc::ptr_eq(&in_use, &bucket(limiter, 7).await));
    }

    #[tokio::test]
    async fn a_bucket_is_kept_until_its_limit_resets() {
        let limiter = Ratelimiter::new(reqwest::Client::new(), "token");
        let response = axum::http::Response::builder().header("x-ratelimit-reset-after", "600");
        let response = response.body("").unwrap().into();
        let request = Request::new(route(1), LightMethod::Post);
        let limited = bucket(&limiter, 1).await;
        limited.lock().await.post_hook(&response, &request, &|_| {}, false).await.unwrap();
        drop(limited);

        prune(&limiter, SystemTime::now()).await;
        assert_eq!(count(&limiter).await, 1);
        prune(&limiter, SystemTime::now() + Duration::from_secs(601)).await;
        assert_eq!(count(&limiter).await, 0);
    }
}
