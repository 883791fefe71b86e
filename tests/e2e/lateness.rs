use crate::support::*;

#[tokio::test]
async fn each_step_of_a_snake_is_counted_in_the_metrics_and_a_turn_is_not() {
    let server = Server::with(METRICS);
    let steps = async || server.metric("arcade_frame_lateness_seconds_count").await;
    server.client("ada").stream("play notakto").await.play_out().await;
    assert_eq!(steps().await, 0);
    let mut snake = server.client("ada").screen("play snake --arena unbounded").await;
    snake.sees("Score 0").await;
    snake.press(RIGHT).await;
    eventually("five steps are counted", async || steps().await >= 5).await;
}
