"""TutorMoments: replay a conversation from the moment at which its student needed something."""
