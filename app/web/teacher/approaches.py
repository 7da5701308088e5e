from fastapi import APIRouter

router = APIRouter(prefix="/staff/classes/{class_id}")
