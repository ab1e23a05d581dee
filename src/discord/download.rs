//! Fetches an uploaded file. serenity's own download has no cap, time-out or status check.

use std::time::Duration;

use serenity::all::Attachment;

use super::rest::Failure;
use crate::app::{File, Mishap};

const PATIENCE: Duration = Duration::from_secs(10);

pub async fn fetch(
    client: &reqwest::Client,
    attachment: &Attachment,
    limit: usize,
) -> Result<File, Mishap> {
    if usize::try_from(attachment.size).is_ok_and(|size| size <= limit) {
        let read = read(client, &attachment.url, limit).await.map_err(|error| {
            tracing::warn!(failure = %Failure::from(error), "a file could not be downloaded");
            Mishap::FileUnreadable
        });
        if let Some(bytes) = read? {
            return Ok(File { name: attachment.filename.clone(), bytes });
        }
    }
    Err(Mishap::FileTooLarge { limit })
}

/// `None` as soon as there is more than `limit`, whatever size was declared.
async fn read(
    client: &reqwest::Client,
    url: &str,
    limit: usize,
) -> reqwest::Result<Option<Vec<u8>>> {
    let mut response = client.get(url).timeout(PATIENCE).send().await?.error_for_status()?;
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if bytes.len() + chunk.len() > limit {
            return Ok(None);
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(Some(bytes))
}
