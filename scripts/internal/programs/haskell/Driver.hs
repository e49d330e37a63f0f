-- The program that plybench builds around a project's AI.hs. It lists the entries of `ais`, ends the
-- list with an empty line, reads one request, and answers with one of these:
--
-- > plybench: move NANOSECONDS BYTES MOVE
-- > plybench: failed MESSAGE
module Main (main) where

import Control.Exception (SomeException, evaluate, try)
import GHC.Clock (getMonotonicTimeNSec)
import System.IO (BufferMode (..), hSetBuffering, hSetEncoding, isEOF, stdout, utf8)
import System.Mem (getAllocationCounter)

import AI (AIFunc (..), ais)
import Fanorona
  ( Board, Captor (..), GameState (..), Location (..), Move (..), MoveType (..)
  , Player (..), Square (..), Turn (..), legalMoves )

main :: IO ()
main = do
  hSetEncoding stdout utf8
  hSetBuffering stdout LineBuffering
  putStrLn (unlines (map listed ais))
  entry : depth : side : rows : trail : earlier <- words <$> getLine
  let state = stateOf side (boardOf rows) (parts trail) (map boardOf earlier)
  reply <- try (search (snd (ais !! read entry)) state (read depth))
  putStrLn . ("\nplybench: " ++) $ case reply of
    Right found -> "move " ++ found
    Left problem -> "failed " ++ unwords (words (take 2000 (show (problem :: SomeException))))
  () <$ isEOF -- it stays until its peak memory has been read
  where
    listed (name, WithLookahead _) = "WithLookahead " ++ unwords (lines name)
    listed (name, NoLookahead _) = "NoLookahead " ++ unwords (lines name)

-- A value is only worked out as far as it is looked at. Comparing one with itself looks at all of
-- it, which keeps the making of the state off the clock, and puts all of the search on it.
search :: AIFunc -> GameState -> Int -> IO String
search ai state depth = do
  _ <- evaluate depth >> evaluate (state == state)
  allowance <- getAllocationCounter
  start <- getMonotonicTimeNSec
  move <- evaluate $ case ai of
    WithLookahead choose -> choose state depth
    NoLookahead choose -> choose state
  _ <- evaluate (move == move)
  end <- getMonotonicTimeNSec
  left <- getAllocationCounter
  return (unwords [show (end - start), show (allowance - left), nameOf state move])

-- The trail is the cells that the captor has stood on, and both it and the history have the latest first.
stateOf :: String -> Board -> [String] -> [Board] -> GameState
stateOf side rows trail = State (Turn mover) captor (length (concat (take 1 rows)), length rows) rows
  where
    mover = if side == "w" then Player1 else Player2
    captor = case [Location (fromEnum file - fromEnum 'a') (length rows - read rank) | file : rank <- trail] of
      here : before -> Captor here before
      [] -> None

parts :: String -> [String]
parts text = words [if c == '/' then ' ' else c | c <- text]

boardOf :: String -> Board
boardOf = map (map square) . parts
  where
    square 'W' = Piece Player1
    square 'B' = Piece Player2
    square _ = Empty

-- A move that the course refuses stays in the course's terms. In our notation it might be read
-- as a legal one, since the A or W of a capture may be left out.
nameOf :: GameState -> Move -> String
nameOf _ Pass = "pass"
nameOf state@(State _ _ (_, height) _ _) move@(Move kind from to)
  | move `elem` legalMoves state = cell from ++ "-" ++ cell to ++ letter kind
  | otherwise = unwords ["the illegal", show kind, pair from, "to", pair to]
  where
    cell (Location x y) = toEnum (fromEnum 'a' + x) : show (height - y)
    pair (Location x y) = show (x, y)
    letter Approach = "A"
    letter Withdrawal = "W"
    letter Paika = ""
